import { use, useState, type ReactNode } from 'react';
import { FieldFaults } from '../../ui/field-faults.js';
import { Input } from '../../ui/form.js';
import { Deadline } from '../../ui/time.js';
import { clockOf, momentOf, writtenOf, type Clock, type Zone } from './zones.js';

const PARTIAL = 'This is not a whole date that exists, so none is set.';

interface Props {
  label: string;
  /** As the definition writes it, or empty. */
  value: string;
  zone: Zone;
  /** The time of day until another is typed. */
  usualTime: string;
  /** What no date means. */
  ifEmpty: string;
  /** Its key among the `FieldFaults`. */
  name: string;
  onChange: (value: string) => void;
}

/** A day and a time in `zone`, with the moment that they make in the other zones. */
export function MomentField(props: Props): ReactNode {
  const { label, value, zone, usualTime, ifEmpty, name, onChange } = props;
  // A half-typed field reports no value, and must not be overwritten from the definition.
  const [typed, setTyped] = useState<Clock & { value: string; zone: Zone }>();
  const [isPartial, setPartial] = useState(false);
  const faults = use(FieldFaults);
  const moment = momentOf(value);
  const written = moment ? clockOf(moment, zone) : { day: '', time: usualTime };
  const clock = typed?.value === value && typed.zone === zone ? typed : written;
  const type = (change: Partial<Clock>): void => {
    const { day, time } = { ...clock, ...change };
    const next = day && writtenOf({ day, time: time || usualTime }, zone);
    setTyped({ day, time, zone, value: next });
    setPartial(false);
    onChange(next);
  };
  return (
    <div className="moment">
      <FieldFaults value={isPartial ? new Map([[name, PARTIAL]]) : faults}>
        <Input
          label={label}
          type="date"
          max="9999-12-31"
          value={clock.day}
          name={name}
          onChange={({ target }) => type({ day: target.value })}
          onBlur={({ target }) => setPartial(target.validity.badInput)}
        />
      </FieldFaults>
      <Input
        label={`Time (${zone === 'own' ? 'yours' : zone})`}
        aria-label={`${label}: time (${zone === 'own' ? 'yours' : zone})`}
        type="time"
        step={1}
        value={clock.time}
        onChange={({ target }) => type({ time: target.value })}
      />
      <small>{moment ? <Deadline at={moment.toISOString()} /> : ifEmpty}</small>
    </div>
  );
}

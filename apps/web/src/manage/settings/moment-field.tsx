import { use, useState, type FocusEvent, type ReactNode } from 'react';
import { FieldFaults } from '../../ui/field-faults.js';
import { Input } from '../../ui/form.js';
import { Deadline } from '../../ui/time.js';
import { clockOf, momentOf, writtenOf, type Clock, type Zone } from './zones.js';

/** Stands in the definition for what is half typed. The check refuses it, so nothing can be pushed. */
const UNFINISHED = 'unfinished';
const FINISH_IT = 'This is not a whole date and time. Finish it, or clear it.';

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
  const faults = use(FieldFaults);
  const moment = momentOf(value);
  const written = moment ? clockOf(moment, zone) : { day: '', time: usualTime };
  const clock = typed?.value === value && typed.zone === zone ? typed : written;
  const type = (change: Partial<Clock>): void => {
    const { day, time } = { ...clock, ...change };
    const next = day && writtenOf({ day, time: time || usualTime }, zone);
    setTyped({ day, time, zone, value: next });
    onChange(next);
  };
  // The browser sends no change between an empty field and a half-typed one.
  const leave = ({ currentTarget }: FocusEvent): void => {
    if (currentTarget.querySelector('input:invalid')) {
      setTyped({ ...clock, zone, value: UNFINISHED });
      onChange(UNFINISHED);
    } else if (value === UNFINISHED) type({});
  };
  return (
    <div className="moment" onBlur={leave}>
      <FieldFaults value={value === UNFINISHED ? new Map([[name, FINISH_IT]]) : faults}>
        <Input
          label={label}
          type="date"
          min="1000-01-01"
          max="9999-12-31"
          value={clock.day}
          name={name}
          onChange={({ target }) => type({ day: target.value })}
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
      <small>{moment ? <Deadline at={moment.toISOString()} /> : !value && ifEmpty}</small>
    </div>
  );
}

import type { AnyMetric } from '@holdout/metrics';
import type { Arbitrary } from 'fast-check';

/** One row's gold and prediction, as `score` takes them. */
export interface Row {
  gold: any;
  prediction: any;
}

/** What the suite of invariants must know of a kind of data. */
export interface KindUnderTest {
  /** Rows on which predictions are often partly right. */
  row: Arbitrary<Row>;
  /** A prediction that no other beats, on any metric of the kind. */
  perfect(gold: any): any;
  /** The row with its labels, words or ids consistently renamed, so that no metric changes. */
  renamed(row: Row, metric: AnyMetric): Row;
}

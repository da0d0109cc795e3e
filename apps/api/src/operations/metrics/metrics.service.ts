import { Injectable } from '@nestjs/common';
import { Gauge, Histogram, Registry } from 'prom-client';
import { DataSource } from 'typeorm';
import { siteMetrics } from './site-metrics.js';

/** The figures of this process, and beside them those of the whole site. */
@Injectable()
export class MetricsService {
  private readonly own = new Registry();
  private readonly requests = new Histogram({
    name: 'holdout_http_request_duration_seconds',
    help: 'Time from the headers of a request to the end of its response.',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60],
    registers: [this.own],
  });

  constructor(private readonly db: DataSource) {
    const gauge = (name: string, help: string, read: () => number): Gauge =>
      new Gauge({
        name,
        help,
        registers: [this.own],
        collect() {
          this.set(read());
        },
      });
    gauge('process_resident_memory_bytes', 'Resident memory.', () => process.memoryUsage.rss());
    gauge('nodejs_heap_size_used_bytes', 'Heap in use.', () => process.memoryUsage().heapUsed);
    gauge('process_start_time_seconds', 'Start, since 1970.', () => performance.timeOrigin / 1000);
  }

  countRequest(labels: { method: string; route: string; status: number }, seconds: number): void {
    this.requests.observe(labels, seconds);
  }

  async scrape(): Promise<string> {
    return Registry.merge([await siteMetrics(this.db), this.own]).metrics();
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

const LONGEST_WAIT_SECONDS = 600;

/** Holds a request until the database shows something, whichever process brings it about. */
@Injectable()
export class Waiter implements OnModuleDestroy {
  private stopping = false;

  /** Returns when `isDone`, when the time is up, or when the caller or the server goes away. */
  async until(
    isDone: () => Promise<boolean>,
    seconds: number,
    request?: FastifyRequest,
  ): Promise<void> {
    const start = performance.now();
    for (;;) {
      const waited = performance.now() - start;
      const left = Math.min(seconds, LONGEST_WAIT_SECONDS) * 1000 - waited;
      if (left <= 0 || this.stopping || request?.socket.destroyed || (await isDone())) return;
      // Polling at this rate adds about 2% to the wait.
      await sleep(Math.min(left, Math.max(10, waited / 25), 1000));
    }
  }

  onModuleDestroy(): void {
    this.stopping = true;
  }
}

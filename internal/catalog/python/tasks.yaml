name: Celery and RQ
imports: [celery, rq, django_rq]
rows:
  - {call: [apply_async, send_task], guess: true, names: {kind: queue, access: write, position: -1, keyword: [queue]}}
  - {call: [send_task], guess: true, names: {kind: queue, access: write, keyword: [name]}}
  - {call: [signature, "*.signature"], names: {kind: queue, access: write}}
  - {call: [shared_task, "*.task"], names: {kind: queue, position: -1, keyword: [name]}}
  - {call: [shared_task, "*.task"], names: {kind: queue, position: -1, keyword: [queue]}}
  - {call: [Queue, queue.Queue, get_queue], names: {kind: queue, access: write, keyword: [name]}}
  - {call: [Worker, SimpleWorker, "worker.*Worker", job, decorators.job], names: {kind: queue, keyword: [queues, queue]}}

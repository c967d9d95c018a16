"""A pool of threads that run a task over a range of numbers, without ever taking the GIL.

Handing a task to a Python thread and back takes about as long as stepping a thousand games, which is why this pool
exists. The calling thread works too, from the front of the range, and the workers join it from the back as they wake.
"""

from cpython.pythread cimport (
    NOWAIT_LOCK,
    WAIT_LOCK,
    PyThread_acquire_lock,
    PyThread_allocate_lock,
    PyThread_free_lock,
    PyThread_release_lock,
    PyThread_start_new_thread,
    PyThread_type_lock,
)


cdef enum:
    MAX_THREADS = 256
    SMALLEST_CHUNK = 8  # Chunks shrink towards this size as the range runs out, so that all threads finish together.
    SPINS = 2000  # A thread tries a lock this often before it sleeps, since waking takes longer than a chunk does.

ctypedef void (*Task)(void* context, int first, int end) noexcept nogil

cdef struct Worker:
    ThreadPool* pool
    # Both locks serve as signals: one side waits to acquire the lock, and the other releases it.
    PyThread_type_lock start
    PyThread_type_lock finish

# A pool that is all zeros has no workers. `start_workers` adds them.
cdef struct ThreadPool:
    Task task  # NULL tells the workers to exit.
    void* context
    int first  # The numbers from `first` up to `end` have not been handed out yet.
    int end
    PyThread_type_lock range_lock
    int size
    Worker workers[MAX_THREADS]


cdef inline void acquire(PyThread_type_lock lock) noexcept nogil:
    cdef int _
    for _ in range(SPINS):
        if PyThread_acquire_lock(lock, NOWAIT_LOCK):
            return
    PyThread_acquire_lock(lock, WAIT_LOCK)


cdef inline void run_chunks(ThreadPool* pool, bint from_back) noexcept nogil:
    cdef int first, left, size = 1
    while size:
        acquire(pool.range_lock)
        left = pool.end - pool.first
        size = min(max(left // (2 * pool.size + 2), <int>SMALLEST_CHUNK), left)
        if from_back:
            first = pool.end = pool.end - size
        else:
            first, pool.first = pool.first, pool.first + size
        PyThread_release_lock(pool.range_lock)
        pool.task(pool.context, first, first + size)


cdef inline void worker_loop(void* argument) noexcept nogil:
    cdef Worker* worker = <Worker*>argument
    cdef bint has_task = True
    while has_task:
        acquire(worker.start)
        has_task = worker.pool.task != NULL
        if has_task:
            run_chunks(worker.pool, True)
        PyThread_release_lock(worker.finish)


cdef inline PyThread_type_lock held_lock() except NULL:
    cdef PyThread_type_lock lock = PyThread_allocate_lock()
    if not lock:
        raise MemoryError
    PyThread_acquire_lock(lock, NOWAIT_LOCK)
    return lock


cdef inline void start_workers(ThreadPool* pool, int count) except *:
    cdef Worker* worker
    assert not pool.range_lock and count < MAX_THREADS
    pool.range_lock = held_lock()
    PyThread_release_lock(pool.range_lock)
    while pool.size < count:
        worker = &pool.workers[pool.size]
        worker.pool, worker.start, worker.finish = pool, held_lock(), held_lock()
        if <long>PyThread_start_new_thread(worker_loop, worker) == -1:
            raise OSError("the system has no more threads to give")
        pool.size += 1


cdef inline void run_task(ThreadPool* pool, Task task, void* context, int count) noexcept nogil:
    """Returns once the task has been done for each number under `count`."""
    cdef int place
    pool.task, pool.context, pool.first, pool.end = task, context, 0, count
    for place in range(pool.size):
        PyThread_release_lock(pool.workers[place].start)
    if task:
        run_chunks(pool, False)
    for place in range(pool.size):
        # On a busy machine a worker may not have woken yet. Its start signal is then taken back, to avoid waiting.
        if not (task and PyThread_acquire_lock(pool.workers[place].start, NOWAIT_LOCK)):
            acquire(pool.workers[place].finish)


cdef inline void stop_workers(ThreadPool* pool) noexcept:
    cdef int place
    run_task(pool, NULL, NULL, 0)
    for place in range(pool.size):
        PyThread_free_lock(pool.workers[place].start)
        PyThread_free_lock(pool.workers[place].finish)
    if pool.range_lock:
        PyThread_free_lock(pool.range_lock)

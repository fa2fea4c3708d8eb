// Preloaded, this adds to a process's date the seconds held in the file that OTHER_DATE names.
// The steady clock is left alone. libfaketime would do, but Debian's breaks Python's sleep.
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <sys/time.h>

#include <cstdint>
#include <cstdlib>
#include <ctime>

#define REAL(name) static auto real = reinterpret_cast<decltype(&name)>(dlsym(RTLD_NEXT, #name))

static int64_t ahead_s() {
    static auto shared = static_cast<volatile int64_t*>(
        mmap(nullptr, sizeof(int64_t), PROT_READ, MAP_SHARED, open(getenv("OTHER_DATE"), O_RDONLY), 0));
    return *shared;
}

// The kernel still has the true date. A deadline by the steady clock is far too small to be one.
static timespec truly(const timespec* deadline) {
    return {deadline->tv_sec - (deadline->tv_sec > 1'000'000'000 ? ahead_s() : 0), deadline->tv_nsec};
}

extern "C" {
int clock_gettime(clockid_t clock, timespec* now) noexcept {
    REAL(clock_gettime);
    int status = real(clock, now);
    if (clock == CLOCK_REALTIME) now->tv_sec += ahead_s();
    return status;
}

int gettimeofday(timeval* now, void*) noexcept {
    timespec fine;
    int status = clock_gettime(CLOCK_REALTIME, &fine);
    *now = {fine.tv_sec, fine.tv_nsec / 1000};
    return status;
}

int sem_timedwait(sem_t* semaphore, const timespec* deadline) {
    REAL(sem_timedwait);
    timespec until = truly(deadline);
    return real(semaphore, &until);
}

int pthread_mutex_timedlock(pthread_mutex_t* mutex, const timespec* deadline) noexcept {
    REAL(pthread_mutex_timedlock);
    timespec until = truly(deadline);
    return real(mutex, &until);
}

int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex, const timespec* deadline) {
    REAL(pthread_cond_timedwait);
    timespec until = truly(deadline);
    return real(condition, mutex, &until);
}
}

/* Preloaded into the bot, this makes its machine misbehave as a shared file says. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static volatile struct { int64_t fsync_fails, seconds_ahead; } *told;
static int (*true_clock)(clockid_t, struct timespec *);

__attribute__((constructor)) static void listen_to_the_test(void) {
    int file = open(getenv("MACHINE_FILE"), O_RDONLY);
    told = mmap(NULL, sizeof *told, PROT_READ, MAP_SHARED, file, 0);
    close(file);
}

/* The data is written, but the disk does not confirm it. */
int fsync(int file) {
    if (told->fsync_fails) {
        errno = EIO;
        return -1;
    }
    return syscall(SYS_fsync, file);
}

int fdatasync(int file) { return fsync(file); }

int clock_gettime(clockid_t clock, struct timespec *now) {
    if (!true_clock) true_clock = dlsym(RTLD_NEXT, "clock_gettime");
    int failed = true_clock(clock, now);
    if (told && clock == CLOCK_REALTIME) now->tv_sec += told->seconds_ahead;
    return failed;
}

/* Preloaded into belay and all that it starts, to strike at the Nth call that changes the disk.
 *
 * FAULT_AT is N, FAULT_KIND says what happens then, and FAULT_FILE holds the shared count. With the
 * kind "step", only belay's own flushes and renames count: those are its durable steps. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static struct { int calls, belay; } *shared;
static const char *kind;
static int at;

__attribute__((constructor)) static void begin(void) {
    int file = open(getenv("FAULT_FILE"), O_RDWR);
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    kind = getenv("FAULT_KIND");
    at = atoi(getenv("FAULT_AT"));
    /* The first process is belay, which leads a process group of its own. */
    if (!shared->belay) shared->belay = getpid();
}

static int is(const char *name) { return !strcmp(kind, name); }

/* True if the disk is full by now. */
static int strike(int is_step) {
    if (!shared || (is("step") && !(is_step && getpid() == shared->belay))) return 0;
    int call = __atomic_add_fetch(&shared->calls, 1, __ATOMIC_SEQ_CST);
    if (is("full")) return call >= at;
    if (call == at) kill(is("kill-belay") ? shared->belay : -shared->belay, is("interrupt") ? SIGINT : SIGKILL);
    return 0;
}

/* Flushing one more of many objects is no new step. */
static int is_record(int file) {
    char link[64], path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    return readlink(link, path, sizeof path - 1) > 0 && !strstr(path, "/.git") && !strstr(path, "/objects");
}

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define FULL (errno = ENOSPC, -1)

int fsync(int file) { return strike(is_record(file)) ? FULL : 0; }
int rename(const char *from, const char *to) { return strike(1), REAL(rename)(from, to); }
int unlink(const char *path) { return strike(0), REAL(unlink)(path); }
int rmdir(const char *path) { return strike(0), REAL(rmdir)(path); }
int mkdir(const char *path, mode_t mode) { return strike(0) && access(path, F_OK) ? FULL : REAL(mkdir)(path, mode); }
ssize_t write(int file, const void *bytes, size_t size) {
    return file > 2 && lseek(file, 0, SEEK_CUR) >= 0 && strike(0) ? FULL : REAL(write)(file, bytes, size);
}

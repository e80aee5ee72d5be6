/* Makes the one system call that its argument names, with no help from the C library's wrappers,
   and exits 0 whatever comes of it. Calls on files aim at `target`, and the others at port 4001. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

#define CASE(name, call) if (!strcmp(wanted, name)) return (call), 0
#define CALL(name, ...) CASE(#name, syscall(SYS_##name, __VA_ARGS__))

static const char *const target = "target";

static void *in_thread(void *unused) {
    prctl(PR_SET_NAME, "worker");
    open(target, O_WRONLY);
    return unused;
}

static int file_call(const char *wanted) {
    int here = open(".", O_RDONLY), fd = open(target, O_RDONLY);
    unsigned long long how[3] = {O_WRONLY}, zeros[8] = {0};
    struct sockaddr_un local = {AF_UNIX, "target"};
    pthread_t thread;
    CALL(openat, here, target, O_WRONLY);
    CASE("openat-truncating", syscall(SYS_openat, here, target, O_RDONLY | O_TRUNC));
    CASE("openat2", syscall(437, here, target, how, sizeof how));
    CASE("openat2-in-root", (how[2] = 0x10, syscall(437, here, "/../target", how, sizeof how)));
    CALL(truncate, target, 0);
    CALL(fchmod, fd, 0600);
    CALL(fchmodat, here, target, 0600);
    CASE("fchmodat2", syscall(452, fd, "", 0600, AT_EMPTY_PATH));
    CALL(fchown, fd, -1, -1);
    CALL(fchownat, here, target, -1, -1, 0);
    CALL(utimensat, here, target, 0, 0);
    CASE("futimens", syscall(SYS_utimensat, fd, 0, 0, 0));
    CALL(setxattr, target, "user.a", "", 0, 0);
    CALL(lsetxattr, target, "user.a", "", 0, 0);
    CALL(fsetxattr, fd, "user.a", "", 0, 0);
    CALL(removexattr, target, "user.a");
    CALL(lremovexattr, target, "user.a");
    CALL(fremovexattr, fd, "user.a");
    CASE("setxattrat", syscall(463, here, target, 0, "user.a", zeros, 16));
    CASE("removexattrat", syscall(466, here, target, 0, "user.a"));
    CASE("file_setattr", syscall(469, here, target, zeros, 24, 0));
    CASE("chattr", syscall(SYS_ioctl, fd, 0x40086602, zeros));
    CALL(unlinkat, here, target, 0);
    CALL(mknodat, here, target, 0600, 0);
    CALL(mkdirat, here, target, 0700);
    CALL(symlinkat, "other", here, target);
    CALL(linkat, here, "other", here, target, 0);
    CALL(renameat, here, target, here, "other");
    CALL(renameat2, here, "other", here, target, 0);
    CALL(bind, socket(AF_UNIX, SOCK_STREAM, 0), &local, sizeof local);
    CASE("thread", (pthread_create(&thread, 0, in_thread, 0), pthread_join(thread, 0)));
    CASE("undumpable", (prctl(PR_SET_DUMPABLE, 0), openat(here, target, O_WRONLY)));
#ifdef __x86_64__
    CALL(open, target, O_RDWR);
    CALL(creat, target, 0600);
    CALL(chmod, target, 0600);
    CALL(chown, target, -1, -1);
    CALL(lchown, target, -1, -1);
    CALL(utime, target, 0);
    CALL(utimes, target, 0);
    CALL(futimesat, here, target, 0);
    CALL(unlink, target);
    CALL(rmdir, target);
    CALL(mkdir, target, 0700);
    CALL(mknod, target, 0600, 0);
    CALL(symlink, "other", target);
    CALL(link, "other", target);
    CALL(rename, target, "other");
#endif
    return 2;
}

static int network_call(const char *wanted) {
    struct sockaddr_in peer = {AF_INET, htons(4001), {htonl(INADDR_LOOPBACK)}}, first = peer;
    struct sockaddr_in6 mapped = {AF_INET6, htons(4001)};
    char query[] = "id\1\0\0\1\0\0\0\0\0\0\7Example\7invalid\0\0\1\0\1";
    struct iovec parts[2] = {{query, 14}, {query + 14, sizeof query - 15}};
    struct mmsghdr two[2] = {{{&first, sizeof first, parts, 2}}, {{&peer, sizeof peer, parts, 2}}};
    int udp = socket(AF_INET, SOCK_DGRAM, 0), tcp = socket(AF_INET, SOCK_STREAM, 0);
    inet_pton(AF_INET6, "::ffff:127.0.0.1", &mapped.sin6_addr);
    first.sin_port = htons(4000);
    CALL(connect, tcp, &peer, sizeof peer);
    CASE("connect-mapped", connect(socket(AF_INET6, SOCK_STREAM, 0), (void *)&mapped, sizeof mapped));
    CALL(sendto, udp, "x", 1, 0, &peer, sizeof peer);
    CASE("sendto-unspecified", (peer.sin_family = 0, sendto(udp, "x", 1, 0, (void *)&peer, sizeof peer)));
    CASE("fast-open", sendto(tcp, "x", 1, MSG_FASTOPEN | MSG_NOSIGNAL, (void *)&peer, sizeof peer));
    CALL(sendmsg, udp, &two[1].msg_hdr, 0);
    CALL(sendmmsg, udp, two, 2, 0);
    peer.sin_port = htons(53);
    CASE("query", sendmsg(udp, &two[1].msg_hdr, 0));
    CASE("query-over-tcp", connect(tcp, (void *)&peer, sizeof peer));
    CASE("sctp", socket(AF_INET, SOCK_STREAM, IPPROTO_SCTP));
    CASE("packet", socket(AF_PACKET, SOCK_DGRAM, 0));
    return 2;
}

int main(int count, char **words) {
    const char *wanted = words[count - 1];
    char *none[] = {"renamed", 0}, parameters[120] = {0};
    /* These exit 0 only if the call is refused as unknown. */
    if (!strcmp(wanted, "io_uring")) return syscall(425, 1, parameters) != -1 || errno != ENOSYS;
    if (!strcmp(wanted, "fanotify")) return syscall(SYS_fanotify_init, 0, 0) != -1 || errno != ENOSYS;
    if (!strcmp(wanted, "pidfd_getfd")) return syscall(438, -1, 0, 0) != -1 || errno != ENOSYS;
    if (!strcmp(wanted, "x32")) return syscall(0x40000000 | 39) != -1 || errno != ENOSYS;
    CALL(execveat, open(target, O_PATH), "", none, none + 1, AT_EMPTY_PATH);
    CASE("handle", syscall(SYS_open_by_handle_at, -1, 0, 0));
#ifdef __x86_64__
    if (!strcmp(wanted, "32-bit")) {
        long getpid32 = 20;
        __asm__ volatile("int $0x80" : "+a"(getpid32) : : "r8", "r9", "r10", "r11");
        return 0;
    }
#endif
    return file_call(wanted) && network_call(wanted) ? 2 : 0;
}

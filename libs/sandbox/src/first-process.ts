export const ROOT = '/app';

/** The first process, and the two that pass on what the program prints. */
export const OWN_PROCESSES = 3;

/** How the first process exits if it cannot use the environment. */
export const ENVIRONMENT_UNUSABLE = 97;

/**
 * The Bash script that is process 1 of a sandbox. When it exits, the kernel kills all the others.
 * `$0` is the command, `$1` is a path in the environment, and the rest set the kernel's limits.
 * It pauses before and after the command, until we answer on descriptor 3, so that we can measure.
 */
export const FIRST_PROCESS = `
# The end of this script stops every process that it can see, so it runs only in a namespace of its own.
[ $$ = 1 ] || exit

pause() { echo >&3 && read -r _ <&3; }

# Close whatever the worker itself has inherited.
for path in /proc/self/fd/*; do fd=\${path##*/}; [ $fd -le 3 ] || exec {fd}>&-; done

[ -x "$1" ] || exit ${ENVIRONMENT_UNUSABLE}
shift
/bin/tar -x -m -C ${ROOT} && cd ${ROOT}/program && "$@" /bin/true || exit

# Node's pipes are sockets, with which a program could not open /dev/stdout.
exec 4> >(trap '' TERM; exec /bin/cat 3>&-); out=$!
exec 5> >(trap '' TERM; exec /bin/cat >&2 3>&- 4>&-); err=$!

pause || exit
exec 2>/dev/null
# If the machine runs out of memory, the kernel is to kill the program and not the worker.
"$@" /bin/sh -c 'echo 1000 >/proc/self/oom_score_adj; exec /bin/sh -c "$0"' "$0" \\
  </dev/null >&4 2>&5 3>&- 4>&- 5>&-
status=$?
pause

# Kill what the program left running, and let the two pipes drain. A stopped process cannot fork.
exec 4>&- 5>&-
kill -STOP -1
for path in /proc/[0-9]*; do
  case \${path##*/} in 1 | $out | $err) ;; *) kill -KILL \${path##*/} ;; esac
done
kill -CONT -1
wait $out $err
exit $status`;

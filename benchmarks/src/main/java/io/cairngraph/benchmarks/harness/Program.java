package io.cairngraph.benchmarks.harness;

import java.util.Arrays;

/** Runs the main class that its first argument names, then ends the JVM: some rivals leave threads running. */
final class Program {
    private Program() {}

    public static void main(String[] arguments) {
        int status = 1;
        try {
            var main = Class.forName(arguments[0]).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) Arrays.copyOfRange(arguments, 1, arguments.length));
            status = 0;
        } catch (ReflectiveOperationException failure) {
            Thread thread = Thread.currentThread();
            thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
        } finally {
            System.exit(status);
        }
    }
}

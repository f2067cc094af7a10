package io.cairngraph.cli;

import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Reads passwords, which never go on a command line where other users of the machine could see them. */
final class Terminal {
    private Terminal() {}

    /** From Java 22 to 24 there is a console even behind a pipe, and only a method that 17 lacks tells. */
    @SuppressWarnings("SystemConsoleNull")
    static boolean isInteractive() {
        Console console = System.console();
        if (console == null || Runtime.version().feature() < 22) {
            return console != null;
        }
        try {
            return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Java 22 has Console.isTerminal()", e);
        }
    }

    static String askSecret(String prompt) {
        char[] secret =
                isInteractive() ? Objects.requireNonNull(System.console()).readPassword("%s", prompt) : null;
        if (secret == null) {
            throw new IllegalArgumentException("There is no terminal to ask for the password. Set CAIRN_PASSWORD.");
        }
        return new String(secret);
    }

    /** Asks twice at a terminal, or else takes the first line of standard input. */
    static String askNewPassword() {
        if (!isInteractive()) {
            return firstLine();
        }
        String password = askSecret("New password: ");
        if (!password.equals(askSecret("Again: "))) {
            throw new IllegalArgumentException("The passwords differ.");
        }
        return password;
    }

    private static String firstLine() {
        try {
            String line = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).readLine();
            if (line == null) {
                throw new IllegalArgumentException("Give the password on standard input.");
            }
            return line;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

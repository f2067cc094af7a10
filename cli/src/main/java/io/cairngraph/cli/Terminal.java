package io.cairngraph.cli;

import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** Reads passwords, which never go on a command line where other users of the machine could see them. */
final class Terminal {
    private Terminal() {}

    static String askSecret(String prompt) {
        Console console = System.console();
        char[] secret = console == null ? null : console.readPassword("%s", prompt);
        if (secret == null) {
            throw new IllegalArgumentException("There is no terminal to ask for the password. Set CAIRN_PASSWORD.");
        }
        return new String(secret);
    }

    /** Asks twice at a terminal, or else takes the first line of standard input. */
    static String askNewPassword() {
        if (System.console() == null) {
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

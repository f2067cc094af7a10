package io.cairngraph.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.mindrot.jbcrypt.BCrypt;

/** Salted bcrypt hashes. */
final class Passwords {
    private static final int COST = 10;
    private static final int SHORTEST = 8;
    /** bcrypt ignores what follows. */
    private static final int LONGEST_BYTES = 72;

    /** Checked in place of an unknown user's hash, so that the time taken does not tell which names exist. */
    static final String MATCHES_NOTHING = BCrypt.gensalt(COST) + ".".repeat(31);

    private Passwords() {}

    static String hash(String password) {
        if (password.length() < SHORTEST || !fits(password)) {
            throw new IllegalArgumentException("A password has at least %d characters, at most %d bytes, and no NUL."
                    .formatted(SHORTEST, LONGEST_BYTES));
        }
        return BCrypt.hashpw(password, BCrypt.gensalt(COST));
    }

    static boolean matches(String password, String hash) {
        return fits(password) && BCrypt.checkpw(password, hash);
    }

    private static boolean fits(String password) {
        return password.getBytes(UTF_8).length <= LONGEST_BYTES && password.indexOf('\0') < 0;
    }
}

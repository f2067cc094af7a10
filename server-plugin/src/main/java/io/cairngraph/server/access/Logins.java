package io.cairngraph.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.cairngraph.server.monitor.JsonLog;
import io.cairngraph.server.query.RequestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/** Checks passwords, slows guessing, and keeps the tokens of browsers. Checking blocks, so keep it off I/O threads. */
public final class Logins {
    private static final Duration FAILURE_WINDOW = Duration.ofMinutes(1);
    /** An address may fail this many times as often as one name from it, so one bad client does not lock out a host. */
    private static final int NAMES_PER_ADDRESS = 6;

    private static final int REMEMBERED = 100_000;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Users users;
    private final JsonLog audit;
    private final int allowedFailures;
    private final String salt = randomText();
    private final LoadingCache<List<String>, AtomicInteger> failures = Caffeine.newBuilder()
            .maximumSize(REMEMBERED)
            .expireAfterWrite(FAILURE_WINDOW)
            .build(key -> new AtomicInteger());
    /** One check at a time per address: parallel guesses are all counted, and a driver's pool pays for one hash. */
    private final LoadingCache<String, Object> locks =
            Caffeine.newBuilder().weakValues().build(address -> new Object());

    private final Cache<String, User> checked = Caffeine.newBuilder()
            .maximumSize(REMEMBERED)
            .expireAfterWrite(Duration.ofMinutes(10))
            .build();
    private final Cache<String, User> tokens = Caffeine.newBuilder()
            .maximumSize(REMEMBERED)
            .expireAfterWrite(Duration.ofHours(12))
            .build();

    public Logins(Users users, JsonLog audit, int allowedFailures) {
        this.users = users;
        this.audit = audit;
        this.allowedFailures = allowedFailures;
    }

    /**
     * The user, or a refusal with status 401 or 429.
     *
     * @param repeated the credentials come with every request, so only their first use in a while is audited
     */
    public User logIn(String name, String password, String address, boolean repeated) {
        String key = digest(name.length() + ":" + name + ":" + address + "/" + password);
        synchronized (locks.get(address)) {
            AtomicInteger byAddress = failures.get(List.of(address));
            refuseIfBlocked(byAddress, allowedFailures * NAMES_PER_ADDRESS);
            AtomicInteger byName = failures.get(List.of(address, digest(name)));
            refuseIfBlocked(byName, allowedFailures);

            User user = checked.getIfPresent(key);
            user = user == null ? null : users.current(user);
            if (user != null && repeated) {
                return user;
            }
            if (user == null) {
                user = users.named(name);
                boolean matches =
                        Passwords.matches(password, user == null ? Passwords.MATCHES_NOTHING : user.passwordHash());
                if (user == null || !matches) {
                    boolean blocked = byName.incrementAndGet() >= allowedFailures;
                    blocked |= byAddress.incrementAndGet() >= allowedFailures * NAMES_PER_ADDRESS;
                    // An unknown name may be a password typed into the wrong field.
                    audit.write(
                            "login failed",
                            Map.of("user", user == null ? "(unknown)" : name, "address", address, "blocked", blocked));
                    throw new RequestException(ResponseStatusCode.UNAUTHORIZED, "Wrong user name or password.");
                }
                checked.put(key, user);
            }
            audit.write("login", Map.of("user", name, "address", address));
            return user;
        }
    }

    /** Logs in with an HTTP {@code Authorization} header. */
    public User logInBasic(String header, String address, boolean repeated) {
        String scheme = "Basic ";
        String[] parts = header.regionMatches(true, 0, scheme, 0, scheme.length())
                ? decode(header.substring(scheme.length())).split(":", 2)
                : new String[0];
        if (parts.length != 2) {
            throw new RequestException(ResponseStatusCode.UNAUTHORIZED, "Only Basic authorization is understood.");
        }
        return logIn(parts[0], parts[1], address, repeated);
    }

    /** Logs in with a SASL PLAIN response. */
    public User logInSasl(String response, String address) {
        String[] parts = decode(response).split("\0", -1);
        if (parts.length != 3) {
            throw new RequestException(ResponseStatusCode.UNAUTHORIZED, "Only SASL PLAIN is understood.");
        }
        return logIn(parts[1], parts[2], address, false);
    }

    public String newToken(User user) {
        String token = randomText();
        tokens.put(digest(token), user);
        return token;
    }

    public @Nullable User holderOf(String token) {
        return users.current(tokens.getIfPresent(digest(token)));
    }

    public void logOut(String token, String address) {
        User user = tokens.asMap().remove(digest(token));
        if (user != null) {
            audit.write("logout", Map.of("user", user.name(), "address", address));
        }
    }

    private static void refuseIfBlocked(AtomicInteger failures, int allowed) {
        if (failures.get() >= allowed) {
            throw new RequestException(
                    ResponseStatusCode.TOO_MANY_REQUESTS, "Too many failed logins. Try again in a minute.");
        }
    }

    private static String decode(String base64) {
        try {
            return new String(Base64.getDecoder().decode(base64.strip()), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new RequestException(ResponseStatusCode.UNAUTHORIZED, "The credentials are not in Base64.");
        }
    }

    private String digest(String text) {
        return sha256(salt + text);
    }

    public static String sha256(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JVM has SHA-256", e);
        }
    }

    private static String randomText() {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}

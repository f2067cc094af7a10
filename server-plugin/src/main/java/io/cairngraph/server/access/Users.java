package io.cairngraph.server.access;

import io.cairngraph.Settings;
import io.cairngraph.UnavailableException;
import io.cairngraph.engine.ClusterHome;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The users of one data folder or cluster. Thread-safe. While there are any, one of them administers the server. */
public final class Users implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("[\\w.@-]{1,64}");

    private final UserStore store;
    private volatile Object version = UserStore.ABSENT;
    private volatile Map<String, User> users = Map.of();
    private volatile boolean loginRequired;

    /** The folder need exist only for changes. */
    public Users(Path serverFolder) {
        this(new UserFile(serverFolder));
    }

    private Users(UserStore store) {
        this.store = store;
        try {
            refresh();
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    /** Those of the cluster that a graph's settings name, or else those of the folder. The caller closes them. */
    public static Users of(Settings graph, Path serverFolder) {
        return graph.isOnCluster() ? new Users(new ClusterUsers(ClusterHome.connect(graph))) : new Users(serverFolder);
    }

    @Override
    public void close() {
        store.close();
    }

    /** Takes in what another process has changed. */
    public void refresh() {
        // Outside the lock, or callers would wait for an absent cluster one after another.
        if (!store.version().equals(version)) {
            reload();
        }
    }

    private synchronized void reload() {
        Object current = store.version();
        try {
            users = store.read();
            loginRequired |= !users.isEmpty();
        } catch (UnavailableException e) {
            current = UserStore.ABSENT;
            throw e;
        } finally {
            // A damaged file is reported once, and the users stay as they were.
            version = current;
        }
    }

    /** True from the first user on. Losing the file does not open a running server to everyone. */
    public boolean loginRequired() {
        return loginRequired;
    }

    public Collection<User> all() {
        return users.values();
    }

    /** The user who logged in, as they are now: null once removed or given another password. */
    public @Nullable User current(@Nullable User loggedIn) {
        if (!loginRequired) {
            return User.ANONYMOUS;
        }
        if (loggedIn == null) {
            return null;
        }
        User now = users.get(loggedIn.name());
        return now != null && now.passwordHash().equals(loggedIn.passwordHash()) ? now : null;
    }

    @Nullable
    User named(String name) {
        // A user who was just added on another server can log in at once.
        refresh();
        return users.get(name);
    }

    public User create(String name, String password, Map<String, Grant> grants) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("A user's name has 1 to 64 letters, digits or the signs _ . @ -");
        }
        User user = new User(name, Passwords.hash(password), grants);
        update(all -> {
            if (all.putIfAbsent(name, user) != null) {
                throw new IllegalArgumentException("The user " + name + " exists already.");
            }
        });
        return user;
    }

    public void drop(String name) {
        update(all -> all.remove(existing(all, name).name()));
    }

    public void setPassword(String name, String password) {
        String hash = Passwords.hash(password);
        update(all -> all.put(name, new User(name, hash, existing(all, name).grants())));
    }

    /** Replaces the user's grant in that space, if they have one. */
    public void grant(String name, String space, Grant grant) {
        update(all -> changeGrants(all, name, grants -> grants.put(space, grant)));
    }

    public void revoke(String name, String space) {
        update(all -> changeGrants(all, name, grants -> {
            if (grants.remove(space) == null) {
                throw new IllegalArgumentException(
                        "%s has no grant for %s, only for: %s.".formatted(name, space, grants.keySet()));
            }
        }));
    }

    /** Forgets a dropped space, so that a later one of the same name does not inherit its users. */
    public void revokeAll(String space) {
        update(all ->
                Map.copyOf(all).keySet().forEach(name -> changeGrants(all, name, grants -> grants.remove(space))));
    }

    private static void changeGrants(Map<String, User> all, String name, Consumer<Map<String, Grant>> change) {
        User user = existing(all, name);
        Map<String, Grant> grants = new TreeMap<>(user.grants());
        change.accept(grants);
        all.put(name, new User(name, user.passwordHash(), grants));
    }

    private static User existing(Map<String, User> all, String name) {
        User user = all.get(name);
        if (user == null) {
            throw new IllegalArgumentException("There is no user " + name + ".");
        }
        return user;
    }

    private synchronized void update(Consumer<Map<String, User>> change) {
        store.update(all -> {
            boolean hadUsers = !all.isEmpty();
            change.accept(all);
            if ((hadUsers || !all.isEmpty()) && all.values().stream().noneMatch(User::administersServer)) {
                throw new IllegalArgumentException(
                        hadUsers
                                ? "That would leave no admin of every space. Add another first."
                                : "The first user must be an admin of every space, since everyone must then log in.");
            }
        });
        reload();
    }
}

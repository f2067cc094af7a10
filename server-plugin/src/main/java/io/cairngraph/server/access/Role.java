package io.cairngraph.server.access;

import java.util.Locale;

/** What a user may do in a space. Each role includes those before it. */
public enum Role {
    READER,
    WRITER,
    /** May also change indexes and the schema. */
    OWNER,
    /** May also use the server's files and see others' queries; over every space, manages users and spaces too. */
    ADMIN;

    public static Role named(String name) {
        for (Role role : values()) {
            if (role.toString().equals(name)) {
                return role;
            }
        }
        throw new IllegalArgumentException("There is no role \"" + name + "\". Use reader, writer, owner or admin.");
    }

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

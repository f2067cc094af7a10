package io.cairngraph.loader.jdbc;

import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A relational database as of one moment: everything is read in one read-only transaction. For one thread. */
public final class Database implements AutoCloseable {
    private static final int ROWS_AT_ONCE = 4096;

    /** Where a repeatable read is a snapshot. Elsewhere it lets new rows in, and only a serializable one does not. */
    private static final Set<String> SNAPSHOT_AT_REPEATABLE_READ = Set.of("PostgreSQL", "MySQL", "MariaDB");

    private interface Undo {
        void run() throws SQLException, IOException;
    }

    private final Connection connection;
    private final Address address;
    private final String product;
    private final Deque<Undo> undos;

    private Database(Connection connection, Address address, Deque<Undo> undos) throws SQLException {
        this.connection = connection;
        this.address = address;
        this.undos = undos;
        this.product = connection.getMetaData().getDatabaseProductName();
        if (!connection.getAutoCommit()) {
            return;
        }
        int wanted = SNAPSHOT_AT_REPEATABLE_READ.contains(product)
                ? Connection.TRANSACTION_REPEATABLE_READ
                : Connection.TRANSACTION_SERIALIZABLE;
        int isolation = connection.getTransactionIsolation();
        if (isolation != wanted && connection.getMetaData().supportsTransactionIsolationLevel(wanted)) {
            connection.setTransactionIsolation(wanted);
            undos.push(() -> connection.setTransactionIsolation(isolation));
        }
        // Embedded databases take this only as they are opened.
        if (SNAPSHOT_AT_REPEATABLE_READ.contains(product) && !connection.isReadOnly()) {
            connection.setReadOnly(true);
            undos.push(() -> connection.setReadOnly(false));
        }
        connection.setAutoCommit(false);
        undos.push(() -> connection.setAutoCommit(true));
        undos.push(connection::rollback);
    }

    /** Reads through the caller's connection, which stays open, and in its transaction if it has one. */
    public static Database through(Connection connection, Address address) {
        Deque<Undo> undos = new ArrayDeque<>();
        try {
            return new Database(connection, address, undos);
        } catch (SQLException e) {
            undo(undos);
            throw failure("Cannot read " + address.url(), e);
        }
    }

    /** Connects with the driver of {@link LoadOption#JDBC_DRIVER} or the class path, and the environment's password. */
    public static Database connect(Address address, LoadOptions options) {
        Deque<Undo> undos = new ArrayDeque<>();
        Properties login = new Properties();
        Optional.ofNullable(address.user()).ifPresent(user -> login.setProperty("user", user));
        Optional.ofNullable(System.getenv(Address.PASSWORD_VARIABLE))
                .ifPresent(password -> login.setProperty("password", password));
        try {
            for (Driver driver :
                    ServiceLoader.load(Driver.class, classLoader(options.get(LoadOption.JDBC_DRIVER), undos))) {
                if (driver.acceptsURL(address.url())) {
                    Connection connection = driver.connect(address.url(), login);
                    undos.push(connection::close);
                    return new Database(connection, address, undos);
                }
            }
        } catch (SQLException | IOException | ServiceConfigurationError e) {
            undo(undos);
            throw failure(
                    "Cannot connect to " + address.url()
                            + (login.containsKey("password") ? "" : " (" + Address.PASSWORD_VARIABLE + " is not set)"),
                    e);
        }
        undo(undos);
        throw new LoadException("There is no driver for " + address.url() + ". Name its jar with --jdbc-driver.");
    }

    private static ClassLoader classLoader(@Nullable Path jar, Deque<Undo> undos) throws IOException {
        ClassLoader own = Database.class.getClassLoader();
        if (jar == null) {
            return own;
        }
        if (!Files.isRegularFile(jar)) {
            throw new LoadException("The driver " + jar + " does not exist.");
        }
        URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, own);
        undos.push(loader::close);
        return loader;
    }

    static LoadException failure(String what, Throwable cause) {
        return new LoadException(what + ": " + StringUtils.normalizeSpace(cause.getMessage()), cause);
    }

    public Address address() {
        return address;
    }

    /** The query for all of a table. */
    public String selectAll(String table) {
        return "SELECT * FROM " + qualified(table);
    }

    public String qualified(String table) {
        return (address.schema() == null ? "" : quoted(address.schema()) + ".") + quoted(table);
    }

    public String quoted(String name) {
        try {
            String quote = connection.getMetaData().getIdentifierQuoteString().strip();
            return quote + name.replace(quote, quote + quote) + quote;
        } catch (SQLException e) {
            throw failure("Cannot read " + address.url(), e);
        }
    }

    Connection connection() {
        return connection;
    }

    String product() {
        return product;
    }

    /** A statement whose rows are streamed, where drivers would otherwise fetch them all first. */
    Statement streaming() throws SQLException {
        Statement statement = connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
        statement.setFetchSize(
                connection.getMetaData().getDriverName().startsWith("MySQL") ? Integer.MIN_VALUE : ROWS_AT_ONCE);
        return statement;
    }

    @Override
    public void close() {
        undo(undos);
    }

    /** Nothing was written, and a load may be committed by now, so a failure here must not pass for the load's. */
    private static void undo(Deque<Undo> undos) {
        while (!undos.isEmpty()) {
            try {
                undos.pop().run();
            } catch (SQLException | IOException e) {
                LoggerFactory.getLogger(Database.class).debug("Cannot let go of the database", e);
            }
        }
    }
}

package io.cairngraph.server.query;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.cairngraph.server.settings.Limits;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.jspecify.annotations.Nullable;

/** Makes queries from what clients send, and keeps the scripts it has parsed and the variables of sessions. Thread-safe. */
public final class Queries {
    /** A parsed script takes about twenty times the bytes of its text. */
    private static final int CACHED_CHARACTERS = 1 << 20;

    private final Limits limits;
    private final SessionVariables sessions;
    private final LongAdder parsed = new LongAdder();
    private final Cache<String, Script> scripts = Caffeine.newBuilder()
            .maximumWeight(CACHED_CHARACTERS)
            .<String, Script>weigher((text, script) -> 32 + text.length())
            .executor(Runnable::run)
            .build();

    public Queries(Limits limits) {
        this.limits = limits;
        this.sessions = new SessionVariables(limits);
    }

    /** The query of one request. Its session, if it has one, comes under a name that no other user's has. */
    public Query of(@Nullable Object gremlin, @Nullable Object bindings, Driver driver, @Nullable String session) {
        if (gremlin instanceof Bytecode bytecode) {
            return new BytecodeQuery(bytecode, driver, limits);
        }
        if (!(gremlin instanceof String text) || text.isBlank()) {
            throw RequestException.invalid("The request needs \"gremlin\": a script or bytecode.");
        }
        Map<String, @Nullable Object> parameters = new HashMap<>();
        if (bindings instanceof Map<?, ?> map) {
            Incoming incoming = new Incoming(driver);
            map.forEach((name, value) -> parameters.put(parameterName(name), incoming.parameter(value)));
        } else if (bindings != null) {
            throw RequestException.invalid("\"bindings\" must be a map from names to values.");
        }
        return new ScriptQuery(
                script(text), parameters, limits, driver.statesOld(), session == null ? null : sessions.visit(session));
    }

    /** A script from the owner of the data folder, who may use {@code io()}. */
    public static Query local(String text, Map<String, ?> parameters) {
        Limits limits = Limits.defaults();
        Map<String, @Nullable Object> checked = new HashMap<>();
        parameters.forEach((name, value) -> checked.put(parameterName(name), value));
        return new ScriptQuery(Script.parse(text, new Outline(limits, false)), checked, limits, false, null);
    }

    private static String parameterName(@Nullable Object key) {
        String name = String.valueOf(key);
        if (name.equals("g") || Script.RESERVED.contains(name)) {
            throw RequestException.invalid("A parameter cannot be named " + name + ", which Gremlin uses. Rename it.");
        }
        return name;
    }

    /** Drops the variables of a session that its client has closed. */
    public void forget(String session) {
        sessions.forget(session);
    }

    /** How many scripts were not found in the cache. */
    public long scriptsParsed() {
        return parsed.sum();
    }

    private Script script(String text) {
        Script script = scripts.getIfPresent(text);
        if (script == null) {
            parsed.increment();
            script = Script.parse(text, new Outline(limits, true));
            if (!text.contains(Outline.USER_SERVICES)) {
                scripts.put(text, script);
            }
        }
        return script;
    }
}

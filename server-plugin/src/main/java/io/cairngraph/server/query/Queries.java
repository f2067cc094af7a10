package io.cairngraph.server.query;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.cairngraph.process.strategy.InterruptibleRegex;
import io.cairngraph.server.settings.Limits;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.jspecify.annotations.Nullable;

/** Makes queries from what clients send, and keeps the scripts it has parsed. Thread-safe. */
public final class Queries {
    /** A parse tree takes about a hundred times the bytes of its text. */
    private static final int CACHED_CHARACTERS = 256 * 1024;

    private record Key(String text, Set<String> hiddenKeywords) {}

    private final Limits limits;
    private final LongAdder parsed = new LongAdder();
    private final Cache<Key, Script> scripts = Caffeine.newBuilder()
            .maximumWeight(CACHED_CHARACTERS)
            .<Key, Script>weigher((key, script) -> key.text().length())
            .executor(Runnable::run)
            .build();

    public Queries(Limits limits) {
        this.limits = limits;
    }

    public Query of(@Nullable Object gremlin, @Nullable Object bindings, Driver driver) {
        if (gremlin instanceof Bytecode bytecode) {
            return new BytecodeQuery(driver.upgrade(bytecode), limits);
        }
        if (!(gremlin instanceof String text) || text.isBlank()) {
            throw RequestException.invalid("The request needs \"gremlin\": a script or bytecode.");
        }
        Map<String, Object> parameters = new HashMap<>();
        if (bindings instanceof Map<?, ?> map) {
            map.forEach((name, value) -> parameters.put(String.valueOf(name), parameter(driver.upgradeValue(value))));
        } else if (bindings != null) {
            throw RequestException.invalid("\"bindings\" must be a map from names to values.");
        }
        return new ScriptQuery(script(text, Parameter.keywordsAmong(parameters.keySet())), parameters);
    }

    private static @Nullable Object parameter(@Nullable Object value) {
        return value instanceof P<?> predicate ? InterruptibleRegex.in(predicate) : value;
    }

    /** A script from the owner of the data folder, who may use {@code io()}. */
    public static Query local(String text, Map<String, Object> parameters) {
        return new ScriptQuery(
                Script.parse(text, Parameter.keywordsAmong(parameters.keySet()), new Outline(Limits.defaults(), false)),
                parameters);
    }

    /** How many scripts were not found in the cache. */
    public long scriptsParsed() {
        return parsed.sum();
    }

    private Script script(String text, Set<String> hiddenKeywords) {
        Key key = new Key(text, hiddenKeywords);
        Script script = scripts.getIfPresent(key);
        if (script == null) {
            parsed.increment();
            script = Script.parse(text, hiddenKeywords, new Outline(limits, true));
            if (!text.contains(Outline.USER_SERVICES)) {
                scripts.put(key, script);
            }
        }
        return script;
    }
}

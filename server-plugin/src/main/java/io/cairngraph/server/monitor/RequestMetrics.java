package io.cairngraph.server.monitor;

import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;

/** Counts and times requests, without a lock. */
public final class RequestMetrics {
    private static final String LATENCY = "cairn_request_seconds";
    private static final double[] BUCKET_SECONDS = {
        0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30
    };

    private final LongAdder[] buckets =
            Stream.generate(LongAdder::new).limit(BUCKET_SECONDS.length + 1).toArray(LongAdder[]::new);
    private final LongAdder nanoseconds = new LongAdder();
    private final LongAdder retries = new LongAdder();
    private final LongAdder slow = new LongAdder();
    private final Map<ResponseStatusCode, LongAdder> outcomes = new EnumMap<>(ResponseStatusCode.class);

    public RequestMetrics() {
        for (ResponseStatusCode status : ResponseStatusCode.values()) {
            outcomes.put(status, new LongAdder());
        }
    }

    public void finished(ResponseStatusCode status, long elapsedNanoseconds) {
        int bucket = 0;
        while (bucket < BUCKET_SECONDS.length && elapsedNanoseconds > BUCKET_SECONDS[bucket] * 1e9) {
            bucket++;
        }
        buckets[bucket].increment();
        nanoseconds.add(elapsedNanoseconds);
        outcomes.computeIfAbsent(status, unused -> new LongAdder()).increment();
    }

    public void retried() {
        retries.increment();
    }

    public void wasSlow() {
        slow.increment();
    }

    public void addTo(Exposition page) {
        long count = 0;
        for (int i = 0; i < buckets.length; i++) {
            count += buckets[i].sum();
            String bound = i < BUCKET_SECONDS.length ? Double.toString(BUCKET_SECONDS[i]) : "+Inf";
            page.sample(LATENCY, "histogram", LATENCY + "_bucket" + Exposition.labels("le", bound), count);
        }
        page.sample(LATENCY, "histogram", LATENCY + "_sum", nanoseconds.sum() / 1e9);
        page.sample(LATENCY, "histogram", LATENCY + "_count", count);
        outcomes.forEach((status, requests) -> {
            if (requests.sum() > 0) {
                page.add("cairn_requests_total", "status", Integer.toString(status.getValue()), requests.sum());
            }
        });
        page.add("cairn_request_retries_total", retries.sum());
        page.add("cairn_slow_queries_total", slow.sum());
    }
}

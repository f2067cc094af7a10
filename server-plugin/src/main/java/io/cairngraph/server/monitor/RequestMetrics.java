package io.cairngraph.server.monitor;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Histogram;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;

/** Counts and times requests. Thread-safe. */
public final class RequestMetrics {
    private final Histogram latency = Histogram.builder()
            .name("cairn_request_seconds")
            .help("From the start of a request until its reply is sent")
            .classicOnly()
            .classicUpperBounds(
                    0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)
            .withoutExemplars()
            .build();
    private final Counter outcomes = counter("cairn_requests_total", "Requests, by status code", "status");
    private final Counter retries = counter("cairn_request_retries_total", "Requests run again after a conflict");
    private final Counter slow = counter("cairn_slow_queries_total", "Requests that the slow-query log recorded");

    private static Counter counter(String name, String help, String... labels) {
        return Counter.builder()
                .name(name)
                .help(help)
                .labelNames(labels)
                .withoutExemplars()
                .build();
    }

    public void finished(ResponseStatusCode status, long elapsedNanoseconds) {
        latency.observe(elapsedNanoseconds / 1e9);
        outcomes.labelValues(Integer.toString(status.getValue())).inc();
    }

    public void retried() {
        retries.inc();
    }

    public void wasSlow() {
        slow.inc();
    }

    public void addTo(Readings page) {
        Stream.of(latency, outcomes, retries, slow).forEach(metric -> page.add(metric.collect()));
    }
}

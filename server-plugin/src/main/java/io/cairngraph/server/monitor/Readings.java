package io.cairngraph.server.monitor;

import io.prometheus.metrics.expositionformats.ExpositionFormatWriter;
import io.prometheus.metrics.expositionformats.ExpositionFormats;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one scrape finds, gathered in any order for Prometheus's library to write. */
public final class Readings {
    private static final ExpositionFormats FORMATS = ExpositionFormats.init();

    private final Map<String, GaugeSnapshot.Builder> gauges = new HashMap<>();
    private final Map<String, CounterSnapshot.Builder> counters = new HashMap<>();
    private final List<MetricSnapshot> collected = new ArrayList<>();

    public void gauge(String name, Labels labels, long value) {
        gauges.computeIfAbsent(name, GaugeSnapshot.builder()::name)
                .dataPoint(GaugeDataPointSnapshot.builder()
                        .labels(labels)
                        .value((double) value)
                        .build());
    }

    /** The name ends in {@code _total}. */
    public void counter(String name, Labels labels, long value) {
        counters.computeIfAbsent(name.replaceFirst("_total$", ""), CounterSnapshot.builder()::name)
                .dataPoint(CounterDataPointSnapshot.builder()
                        .labels(labels)
                        .value((double) value)
                        .build());
    }

    void add(MetricSnapshot metric) {
        collected.add(metric);
    }

    /** Writes Prometheus's text format, or OpenMetrics if the {@code Accept} header asks for it. Returns the media type. */
    public String write(String accept, OutputStream target) throws IOException {
        List<MetricSnapshot> all = new ArrayList<>(collected);
        gauges.values().forEach(gauge -> all.add(gauge.build()));
        counters.values().forEach(counter -> all.add(counter.build()));
        ExpositionFormatWriter writer = FORMATS.findWriter(accept);
        writer.write(target, new MetricSnapshots(all));
        return writer.getContentType();
    }
}

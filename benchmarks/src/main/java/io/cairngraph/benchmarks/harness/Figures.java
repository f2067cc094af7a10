package io.cairngraph.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The latest figure of each engine on each row, kept in a folder so that one engine can be timed again alone. */
public final class Figures {
    private final Path folder;
    private final Map<Engine, Map<String, Measurement>> figures = new EnumMap<>(Engine.class);

    public Figures(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        for (Engine engine : Engine.values()) {
            if (Files.exists(file(engine))) {
                Files.readAllLines(file(engine)).stream()
                        .flatMap(line -> Measurement.parse(line).stream())
                        .forEach(measurement -> of(engine).put(measurement.row(), measurement));
            }
        }
    }

    /** Forgets the engine's figures on these rows, and keeps the given ones. */
    public void replace(Engine engine, List<?> rows, List<Measurement> measurements) throws IOException {
        rows.forEach(row -> of(engine).remove(row.toString()));
        measurements.forEach(measurement -> of(engine).put(measurement.row(), measurement));
        Files.write(
                file(engine),
                of(engine).values().stream().map(Measurement::toLine).toList());
    }

    /** A row is known by its {@code toString()}. */
    public Optional<Measurement> get(Engine engine, Object row) {
        return Optional.ofNullable(of(engine).get(row.toString()));
    }

    /** Those with any figure. */
    public List<Engine> engines() {
        return Stream.of(Engine.values())
                .filter(engine -> !of(engine).isEmpty())
                .toList();
    }

    private Map<String, Measurement> of(Engine engine) {
        return figures.computeIfAbsent(engine, unused -> new LinkedHashMap<>());
    }

    private Path file(Engine engine) {
        return folder.resolve(engine + ".tsv");
    }
}

package io.cairngraph.loader.mapping;

import io.cairngraph.loader.files.Folders;
import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.TextType;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the files that a mapping names. Where a load is given files, it finds those by the ends of their paths, and never
 * any other: that is what confines a server's caller.
 */
final class FileFinder {
    private static final int MOST_WILDCARDS = 4;

    private final Path folder;
    private final boolean confined;
    private final List<Path> given = new ArrayList<>();
    private final Set<Path> used = new HashSet<>();

    FileFinder(Path folder, List<Path> paths) throws IOException {
        this.folder = folder;
        this.confined = !paths.isEmpty();
        for (Path path : paths) {
            given.addAll(filesIn(path));
        }
    }

    private static List<Path> filesIn(Path path) throws IOException {
        return Folders.filesIn(path, LoadOptions.NONE).stream()
                .map(InputFile::path)
                .toList();
    }

    List<Path> find(TableMapping table) throws IOException {
        Map<Path, Path> found = new LinkedHashMap<>();
        for (Part name : table.part().get("files").items()) {
            Path wanted = name.parsed(text -> Path.of(text).normalize());
            if (StringUtils.countMatches(name.text(), '*') > MOST_WILDCARDS) {
                throw name.error("may have at most " + MOST_WILDCARDS + " stars");
            }
            List<Path> matches = confined ? amongGiven(wanted, name) : onDisk(wanted);
            if (matches.isEmpty()) {
                throw name.error("names " + TextType.quote(name.text()) + ", which is not "
                        + (confined ? "among the files of the load" : "in " + folder.toAbsolutePath()));
            }
            matches.forEach(path -> found.putIfAbsent(absolute(path), path));
        }
        used.addAll(found.keySet());
        return List.copyOf(found.values());
    }

    private List<Path> onDisk(Path wanted) throws IOException {
        Path path = folder.resolve(wanted);
        Path fixed = absolute(path);
        while (fixed.toString().contains("*") && !Files.exists(fixed)) {
            fixed = Objects.requireNonNull(fixed.getParent());
        }
        if (!Files.exists(fixed)) {
            return List.of();
        }
        Pattern pattern = pattern(absolute(path), "");
        return Files.exists(path)
                ? filesIn(path)
                : filesIn(fixed).stream()
                        .filter(file -> pattern.matcher(file.toString()).matches())
                        .toList();
    }

    /** A name without a star stands for one file or folder: of several with that name, the one nearest the top. */
    private List<Path> amongGiven(Path wanted, Part name) {
        Pattern pattern = pattern(wanted, wanted.isAbsolute() ? "" : "(?:.*" + Pattern.quote(File.separator) + ")?");
        Map<String, List<Path>> byMatch = new LinkedHashMap<>();
        for (Path file : given) {
            Matcher match = pattern.matcher(absolute(file).toString());
            if (match.matches()) {
                byMatch.computeIfAbsent(name.text().contains("*") ? "" : match.group(1), unused -> new ArrayList<>())
                        .add(file);
            }
        }
        ToIntFunction<String> depth = path -> StringUtils.countMatches(path, File.separatorChar);
        List<String> nearest =
                byMatch.keySet().stream().sorted(Comparator.comparingInt(depth)).toList();
        if (nearest.size() > 1 && depth.applyAsInt(nearest.get(0)) == depth.applyAsInt(nearest.get(1))) {
            throw name.error("could be " + nearest.get(0) + " or " + nearest.get(1));
        }
        return nearest.isEmpty() ? List.of() : Objects.requireNonNull(byMatch.get(nearest.get(0)));
    }

    /** Matches the path, as group 1, and whatever is under it. */
    private static Pattern pattern(Path wanted, String before) {
        String separator = Pattern.quote(File.separator);
        String path = Stream.of(wanted.toString().split("\\*", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining("[^" + separator + "]*"));
        return Pattern.compile("(?s)(" + before + path + ")(?:" + separator + ".*)?");
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }

    List<Path> unused() {
        return given.stream().filter(path -> !used.contains(absolute(path))).toList();
    }
}

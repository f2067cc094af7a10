package io.cairngraph.loader.suggest;

import io.cairngraph.loader.csv.CsvTable;
import io.cairngraph.loader.files.Folders;
import io.cairngraph.loader.files.Formats;
import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.InputFormat;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.TextType;
import io.cairngraph.loader.json.JsonFormats;
import io.cairngraph.loader.parquet.ParquetTable;
import io.cairngraph.loader.table.FileLabels;
import io.cairngraph.loader.table.Layout;
import io.cairngraph.loader.table.PlainHeader;
import io.cairngraph.loader.table.Sample;
import io.cairngraph.loader.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads files in full, and drafts a table for each, or for each group that are parts of one. */
final class FileDrafts {
    private record Group(String name, InputFormat format, List<String> columns, boolean hasHeader, int skipLines) {}

    private static final int MOST_TITLE_LINES = 10;

    final List<Draft> drafts = new ArrayList<>();
    final List<String> notes = new ArrayList<>();

    /** The files that say themselves what they hold. */
    final List<String> selfDescribing = new ArrayList<>();

    /** The nearest folder that holds all the files. */
    final Path folder;

    private final LoadOptions options;
    private final List<TableProfile> profiles = new ArrayList<>();

    FileDrafts(List<Path> paths, LoadOptions options) throws IOException {
        this.options = options;
        Map<InputFile, InputFormat> inputs = Folders.inputs(paths, options, notes::add);
        this.folder = commonFolder(inputs.keySet());
        Map<Group, List<InputFile>> groups = new LinkedHashMap<>();
        Set<Integer> headerWidths = inputs.keySet().stream()
                .filter(file -> inputs.get(file) == InputFormat.CSV)
                .map(file -> CsvTable.open(file, options, false))
                .filter(table ->
                        table.describesItself() && Sample.of(table).rows().isEmpty())
                .map(table -> table.columns().size())
                .collect(Collectors.toSet());
        inputs.forEach((file, format) -> {
            if (format == InputFormat.GRAPHSON) {
                JsonFormats.checked(file);
            }
            Group group = Formats.isTable(format) || format == InputFormat.TRIPLES ? groupOf(file, format) : null;
            // neo4j-admin may have a file's header in another file.
            if (group == null
                    || (format == InputFormat.CSV
                            && headerWidths.contains(group.columns().size())
                            && !PlainHeader.namesIdsOrEnds(group.columns(), options))) {
                selfDescribing.add(nameOf(file));
            } else if (format == InputFormat.CSV && group.columns().isEmpty()) {
                notes.add(file + " has no rows.");
            } else {
                groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(file);
            }
        });
        groups.forEach(this::draft);
        for (TableProfile profile : profiles) {
            for (int cell = 0; cell < profile.columns.size(); cell++) {
                profile.draft.fields.get(cell).hasGaps =
                        profile.columns.get(cell).hasGaps();
            }
        }
        new KeyFinder(profiles, drafts).find();
        Links.plan(drafts);
        profiles.forEach(this::describeColumns);
    }

    private static Path commonFolder(Collection<InputFile> files) {
        List<Path> all = files.stream()
                .map(file -> file.path().toAbsolutePath().normalize())
                .toList();
        Path folder = all.isEmpty()
                ? Path.of("").toAbsolutePath()
                : Objects.requireNonNull(all.get(0).getParent());
        for (Path file : all) {
            while (!file.startsWith(folder) && folder.getParent() != null) {
                folder = folder.getParent();
            }
        }
        return folder;
    }

    private String nameOf(InputFile file) {
        return folder.relativize(file.path().toAbsolutePath().normalize()).toString();
    }

    /** Null for a table with a graph database's own header. */
    private @Nullable Group groupOf(InputFile file, InputFormat format) {
        String name = FileLabels.tableOf(file);
        if (format == InputFormat.JSON_LINES) {
            return new Group(name, format, List.of(), true, 0);
        } else if (format == InputFormat.PARQUET) {
            ParquetTable table = new ParquetTable(file, options.zone());
            return table.describesItself() ? null : new Group(name, format, table.columns(), true, 0);
        }
        CsvTable table = CsvTable.open(file, options, false);
        if (table.describesItself()) {
            return null;
        }
        int skipLines = options.get(LoadOption.SKIP_LINES, 0);
        if (skipLines == 0 && !options.is(LoadOption.NO_HEADER) && startsWithTitle(table)) {
            skipLines = IntStream.rangeClosed(1, MOST_TITLE_LINES)
                    .filter(lines -> startsWithHeader(file, lines))
                    .findFirst()
                    .orElse(0);
            table = CsvTable.open(file, options.with(LoadOption.SKIP_LINES, skipLines), false);
        }
        List<String> first = table.columns();
        boolean hasHeader = format == InputFormat.CSV
                && !options.is(LoadOption.NO_HEADER)
                && !PlainHeader.isData(first)
                && (PlainHeader.namesIdsOrEnds(first, options)
                        || !Sample.of(table).headerIsData());
        return new Group(name, format, hasHeader ? first : Collections.nCopies(first.size(), ""), hasHeader, skipLines);
    }

    /** A title has too few cells for the rows below it, or leaves several of them empty. */
    private boolean startsWithTitle(Table table) {
        List<String> first = table.columns();
        Sample sample = Sample.of(table);
        long unnamed = IntStream.range(1, first.size())
                .filter(cell ->
                        first.get(cell).isEmpty() && !sample.column(cell).isEmpty())
                .count();
        return !PlainHeader.isData(first)
                && !PlainHeader.namesIdsOrEnds(first, options)
                && (sample.rows().isEmpty() || (unnamed > 0 && 2 * unnamed >= first.size() - 1));
    }

    private boolean startsWithHeader(InputFile file, int skipLines) {
        Table table = CsvTable.open(file, options.with(LoadOption.SKIP_LINES, skipLines), false);
        Sample sample = Sample.of(table);
        return table.columns().size() > 1
                && table.columns().stream().allMatch(name -> !name.isEmpty() && !Character.isDigit(name.charAt(0)))
                && !sample.rows().isEmpty()
                && !sample.headerIsData();
    }

    private void draft(Group group, List<InputFile> files) {
        LoadOptions own =
                options.with(LoadOption.NO_HEADER, !group.hasHeader()).with(LoadOption.SKIP_LINES, group.skipLines());
        String name = Draft.freeName(group.name(), drafts);
        List<Table> parts = Formats.openTable(files, own, false);
        if (parts.isEmpty()) {
            notes.add(files.get(0) + " has no rows.");
            return;
        }
        TableProfile profile = new TableProfile(name, parts, options.nulls());
        TableProfile joined = profile.misfits() > 0 && group.hasHeader()
                ? new TableProfile(name, Formats.openTable(files, own, true), options.nulls())
                : null;
        long misfits = profile.misfits();
        profile = joined != null && joined.misfits() == 0 ? joined : profile;
        Draft draft = profile.draft;
        draft.settings.put("files", files.stream().map(this::nameOf).toList());
        if (group.skipLines() > 0) {
            draft.settings.put("skipLines", group.skipLines());
            if (options.get(LoadOption.SKIP_LINES) == null) {
                draft.remarks.add("Unsure: what is above line " + (group.skipLines() + 1) + " looks like a title");
            }
        }
        if (profile.misfits() < misfits) {
            draft.settings.put("joinSpaced", "true");
            draft.remarks.add("Unsure: " + misfits
                    + " rows have too many cells. All fit if a delimiter before a space is text, as joinSpaced has it");
        }
        if (group.hasHeader()) {
            readHeader(profile);
        } else {
            draft.settings.put("header", "false");
            readShape(profile, group.format());
        }
        profiles.add(profile);
        drafts.add(draft);
    }

    private void readHeader(TableProfile profile) {
        Draft draft = profile.draft;
        draft.ends = PlainHeader.ends(draft.columns, options);
        if (draft.ends.stream().anyMatch(cell -> profile.columns.get(cell).hasGaps())) {
            draft.ends = List.of();
        }
        draft.labelCell = draft.ends.isEmpty() ? Layout.NONE : PlainHeader.predicateOf(draft.columns);
        for (int cell = 0; cell < draft.columns.size(); cell++) {
            if (PlainHeader.numbersRows(profile.sample, cell)) {
                draft.fields.get(cell).settings.put("type", "drop");
                draft.fields.get(cell).remarks.add("the rows' numbers");
            } else if (draft.columns.get(cell).equalsIgnoreCase("label")
                    && !draft.ends.isEmpty()
                    && !profile.sample.column(cell).isEmpty()
                    && !PlainHeader.holdsCaptions(profile.sample, cell)) {
                draft.labelCell = cell;
            }
        }
    }

    /** A file without a header is edges, unless its first column is a key and its second is not of the same kind. */
    private static void readShape(TableProfile profile, InputFormat format) {
        Draft draft = profile.draft;
        draft.remarks.add("Unsure: the first row looks like data, so columns go by their positions");
        if ((format == InputFormat.TRIPLES && draft.columns.size() > 2) || profile.sample.holdsTriples()) {
            draft.ends = List.of(0, 2);
            draft.labelCell = 1;
        } else if (draft.columns.size() > 1 && profile.sample.holdsNumbers(0) == profile.sample.holdsNumbers(1)) {
            draft.ends = List.of(0, 1);
        }
    }

    private void describeColumns(TableProfile profile) {
        Draft draft = profile.draft;
        Set<String> nulls = new TreeSet<>(options.nulls());
        Set<String> keys = new HashSet<>();
        for (int cell = 0; cell < draft.columns.size(); cell++) {
            ColumnProfile column = profile.columns.get(cell);
            Draft.Field field = draft.fields.get(cell);
            String name = draft.columns.get(cell);
            nulls.addAll(column.sureNulls());
            if (draft.isDropped(cell)) {
                continue;
            }
            int position = cell;
            Optional<Draft.Reference> end = draft.links.stream()
                    .flatMap(link -> Stream.of(link.from(), link.to()))
                    .filter(reference -> reference != null && reference.cells().contains(position))
                    .findFirst();
            column.describe(name, draft.key.contains(cell) || draft.refersWith(cell), field);
            // An end that is listed is a property too, which keeps a value that matches no vertex.
            boolean isProperty = cell != draft.labelCell
                    && (end.isEmpty()
                            || (draft.isVertex && end.get().dangles())
                            || column.isWholeWithPoint()
                            || field.settings.containsKey("nulls"));
            if (field.settings.get("nulls") instanceof List<?> own) {
                field.settings.put(
                        "nulls",
                        Stream.concat(own.stream(), options.nulls().stream()).toList());
            }
            if (!isProperty) {
                field.settings.clear();
                field.remarks.clear();
                continue;
            }
            TextType declared = PlainHeader.declaredType(name);
            String key = declared == null ? name : StringUtils.substringBeforeLast(name, ":");
            if (declared != null || end.isPresent()) {
                field.type = declared != null ? declared.toString() : field.type;
                field.settings.put("type", TextType.find(field.type) == null ? "string" : field.type);
            }
            if (field.settings.containsKey("split") && draft.isVertex) {
                field.settings.put("as", "values");
            }
            if (key.isEmpty() && profile.sample.column(cell).isEmpty() && field.settings.isEmpty()) {
                continue;
            }
            if (key.isEmpty() || key.startsWith("~") || !keys.add(key)) {
                key = key.isEmpty() ? "column" + (cell + 1) : StringUtils.stripStart(key, "~") + (cell + 1);
            }
            if (!key.equals(name)) {
                field.settings.put("name", key);
            }
        }
        if (!nulls.isEmpty()) {
            draft.settings.put("nulls", List.copyOf(nulls));
        }
    }
}

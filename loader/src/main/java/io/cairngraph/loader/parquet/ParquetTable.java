package io.cairngraph.loader.parquet;

import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.table.Layout;
import io.cairngraph.loader.table.Row;
import io.cairngraph.loader.table.Table;
import io.cairngraph.loader.table.ValueRow;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** A Parquet file as a table. Folders such as {@code year=2024} above it give further columns, as in Hive. */
public final class ParquetTable implements Table {
    private static final int ROWS_BETWEEN_REPORTS = 4096;
    private static final String NO_VALUE = "__HIVE_DEFAULT_PARTITION__";

    private final InputFile file;
    private final ZoneId zone;
    private final FileMetaData metadata;
    private final long rows;
    private final List<String> columns = new ArrayList<>();
    private final List<@Nullable Object> partition = new ArrayList<>();

    public ParquetTable(InputFile file, ZoneId zone) {
        this.file = file;
        this.zone = zone;
        try (ParquetFileReader reader = open()) {
            metadata = reader.getFileMetaData();
            rows = reader.getRecordCount();
        } catch (IOException | RuntimeException e) {
            throw unreadable(e);
        }
        metadata.getSchema().getFields().stream().map(Type::getName).forEach(columns::add);
        Path folder = file.path().toAbsolutePath().getParent();
        for (; folder != null && String.valueOf(folder.getFileName()).contains("="); folder = folder.getParent()) {
            String[] pair = folder.getFileName().toString().split("=", 2);
            if (!columns.contains(pair[0])) {
                columns.add(pair[0]);
                String text = URLDecoder.decode(
                        pair[1].replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), StandardCharsets.UTF_8);
                partition.add(text.equals(NO_VALUE) ? null : IdType.AUTO.parse(text));
            }
        }
    }

    private ParquetFileReader open() throws IOException {
        return ParquetFileReader.open(
                new LocalInputFile(file.path()),
                ParquetReadOptions.builder(new PlainParquetConfiguration())
                        .withCodecFactory(new Codecs())
                        .usePageChecksumVerification(true)
                        .build());
    }

    private LoadException unreadable(Exception failure) {
        Throwable root = ExceptionUtils.getRootCause(failure);
        String cause = Objects.requireNonNullElse(root.getMessage(), root.toString());
        return new LoadException(
                "Cannot read " + file + " as Parquet: " + cause.replaceAll("\\S*LocalInputFile@\\w+", "it"), failure);
    }

    /** Whether it has the columns of an export, which say what its rows are. */
    public boolean describesItself() {
        return columns.contains(ExportedColumns.ID)
                || (columns.contains(ExportedColumns.FROM) && columns.contains(ExportedColumns.TO));
    }

    /** For a file that {@link #describesItself}. */
    public Layout layout() {
        return ExportedColumns.layout(columns, metadata.getKeyValueMetaData());
    }

    @Override
    public List<String> columns() {
        return columns;
    }

    @Override
    public long work() {
        return file.size();
    }

    @Override
    public void forEachRow(LongConsumer progress, Predicate<Row> visitor) {
        long reported = 0;
        try (Cursor cursor = new Cursor()) {
            for (long line = 1; line <= rows && visitor.test(new ValueRow(line, cursor.next())); line++) {
                if (line % ROWS_BETWEEN_REPORTS == 0 || line == rows) {
                    long done = (long) ((double) line / rows * file.size());
                    progress.accept(done - reported);
                    reported = done;
                }
            }
        }
    }

    /** Keeps what the library throws on a damaged file apart from what a visitor of rows throws. */
    private final class Cursor extends RecordMaterializer<@Nullable Object[]> implements AutoCloseable {
        private final MessageType schema = metadata.getSchema();
        private final GroupConverter root;
        private final ParquetFileReader reader;
        private @Nullable RecordReader<@Nullable Object[]> group;
        private @Nullable Object[] current = {};
        private long leftInGroup;

        Cursor() {
            try {
                root = new Converters(zone).fields(schema, columns.size(), values -> current = values);
                reader = open();
            } catch (IOException | RuntimeException e) {
                throw unreadable(e);
            }
        }

        @Nullable
        Object[] next() {
            try {
                while (group == null || leftInGroup <= 0) {
                    PageReadStore pages =
                            Objects.requireNonNull(reader.readNextRowGroup(), "it has fewer rows than it says");
                    leftInGroup = pages.getRowCount();
                    group = new ColumnIOFactory(metadata.getCreatedBy())
                            .getColumnIO(schema)
                            .getRecordReader(pages, this);
                }
                leftInGroup--;
                group.read();
            } catch (IOException | RuntimeException e) {
                throw unreadable(e);
            }
            for (int i = 0; i < partition.size(); i++) {
                current[schema.getFieldCount() + i] = partition.get(i);
            }
            return current;
        }

        @Override
        public @Nullable Object[] getCurrentRecord() {
            return current;
        }

        @Override
        public GroupConverter getRootConverter() {
            return root;
        }

        @Override
        public void close() {
            try {
                reader.close();
            } catch (IOException e) {
                throw unreadable(e);
            }
        }
    }

    @Override
    public String toString() {
        return file.toString();
    }
}

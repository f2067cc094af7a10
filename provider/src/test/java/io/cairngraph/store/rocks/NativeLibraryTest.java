package io.cairngraph.store.rocks;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.ChildJvm;
import io.cairngraph.StorageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs({OS.LINUX, OS.MAC})
class NativeLibraryTest {
    @Test
    void anUnusableFolderIsNamedAndAKillLeavesNothingInAUsableOne(@TempDir Path root) throws IOException {
        Path temporary = root.resolve("temporary");
        List<String> launcher =
                List.of("env", "ROCKSDB_SHAREDLIB_DIR=" + temporary, "_JAVA_OPTIONS=-Djava.library.path=");
        try (ChildJvm child = ChildJvm.startUnder(launcher, Loader.class, temporary)) {
            List<String> lines = child.remainingLines();
            assertThat(lines).anyMatch(line -> line.contains(temporary + " (it is missing or cannot be written)"));
            assertThat(lines).last().isEqualTo("loaded");
        }
        assertThat(temporary).isEmptyDirectory();
    }

    static final class Loader {
        public static void main(String[] arguments) throws IOException {
            try {
                new NativeMemory(1 << 20).close();
            } catch (StorageException e) {
                System.out.println(e.getMessage());
            }
            Files.createDirectory(Path.of(arguments[0]));
            new NativeMemory(1 << 20).close();
            System.out.println("loaded");
            Runtime.getRuntime().halt(0);
        }
    }
}

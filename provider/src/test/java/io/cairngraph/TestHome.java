package io.cairngraph;

import java.nio.file.Path;
import java.util.ServiceLoader;
import org.apache.commons.configuration2.Configuration;

/** Where the tests' graphs are kept. A module with another store provides its own, and so runs the same tests. */
public interface TestHome {
    TestHome CURRENT = ServiceLoader.load(TestHome.class).findFirst().orElseGet(() -> new TestHome() {});

    /** Makes the settings name the graph that stands for a folder. */
    default void configure(Configuration configuration, Path folder) {}

    /** Forgets the graph that stands for a folder. */
    default void delete(Path folder) {}
}

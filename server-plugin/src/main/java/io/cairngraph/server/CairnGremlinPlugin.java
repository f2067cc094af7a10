package io.cairngraph.server;

import io.cairngraph.CairnGraph;
import io.cairngraph.ConflictException;
import io.cairngraph.ConstraintException;
import java.nio.file.Path;
import org.apache.tinkerpop.gremlin.jsr223.AbstractGremlinPlugin;
import org.apache.tinkerpop.gremlin.jsr223.DefaultImportCustomizer;

/** Imports Cairn's classes into the Gremlin Console ({@code :plugin use cairn}) or a Groovy script engine. */
public final class CairnGremlinPlugin extends AbstractGremlinPlugin {
    public CairnGremlinPlugin() {
        super(
                "cairn",
                DefaultImportCustomizer.build()
                        .addClassImports(
                                CairnGraph.class, ConflictException.class, ConstraintException.class, Path.class)
                        .create());
    }

    /** How Gremlin Server makes a plugin that its YAML file lists. */
    public static CairnGremlinPlugin instance() {
        return new CairnGremlinPlugin();
    }
}

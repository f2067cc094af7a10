package io.cairngraph.suite;

import io.cairngraph.CairnGraph;
import org.apache.tinkerpop.gremlin.GraphProviderClass;
import org.apache.tinkerpop.gremlin.structure.StructureStandardSuite;
import org.junit.runner.RunWith;

@RunWith(StructureStandardSuite.class)
@GraphProviderClass(provider = CairnGraphProvider.class, graph = CairnGraph.class)
public class StructureSuiteTest {}

package io.cairngraph.suite;

import io.cairngraph.CairnGraph;
import org.apache.tinkerpop.gremlin.GraphProviderClass;
import org.apache.tinkerpop.gremlin.process.ProcessEmbeddedStandardSuite;
import org.junit.runner.RunWith;

@RunWith(ProcessEmbeddedStandardSuite.class)
@GraphProviderClass(provider = CairnGraphProvider.class, graph = CairnGraph.class)
public class ProcessSuiteTest {}

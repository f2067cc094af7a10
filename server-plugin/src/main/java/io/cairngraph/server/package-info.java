/** What Gremlin Server and the Gremlin Console load. It assembles the packages below, none of which imports it. */
@NullMarked
package io.cairngraph.server;

import org.jspecify.annotations.NullMarked;

/** Text, geo and vector searches: what users import, the services, and the module that the engine finds. */
@NullMarked
package io.cairngraph.search;

import org.jspecify.annotations.NullMarked;

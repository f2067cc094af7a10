/** The encodings of requests and results, and what each driver can read of them. It knows of no connection. */
@NullMarked
package io.cairngraph.server.format;

import org.jspecify.annotations.NullMarked;

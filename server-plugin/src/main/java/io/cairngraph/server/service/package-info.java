/** The {@code call()} services that exist only on a server. */
@NullMarked
package io.cairngraph.server.service;

import org.jspecify.annotations.NullMarked;

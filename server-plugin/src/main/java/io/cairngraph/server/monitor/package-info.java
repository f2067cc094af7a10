/** What operators read: metrics, the audit log and the slow-query log. */
@NullMarked
package io.cairngraph.server.monitor;

import org.jspecify.annotations.NullMarked;

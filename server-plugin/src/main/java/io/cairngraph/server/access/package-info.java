/** Users, roles and logins: who a caller is and what they may do. The engine does the enforcing. */
@NullMarked
package io.cairngraph.server.access;

import org.jspecify.annotations.NullMarked;

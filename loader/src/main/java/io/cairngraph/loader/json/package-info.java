/** JSON other than GraphSON: tables of objects, node-link documents and APOC's exports. */
@NullMarked
package io.cairngraph.loader.json;

import org.jspecify.annotations.NullMarked;

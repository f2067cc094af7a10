/** Finds the files in folders, tells their formats, and opens those that are tables. */
@NullMarked
package io.cairngraph.loader.files;

import org.jspecify.annotations.NullMarked;

/** A change's copy of its ticket, and its attachments. */
@NullMarked
package atlas.dossier;

import org.jspecify.annotations.NullMarked;

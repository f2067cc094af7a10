package io.cairngraph.maintenance;

import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One state of a space in a folder of backups.
 *
 * @param number counts from 1 for each space
 * @param bytes what a restore writes
 * @param copiedBytes what taking it added to the folder; the rest was there from earlier backups
 */
public record Backup(String space, int number, OffsetDateTime taken, long bytes, long copiedBytes) {
    /** As the services give it. */
    public Map<String, Object> toMap() {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("space", space);
        map.put("number", number);
        map.put("taken", taken.toString());
        map.put("bytes", bytes);
        map.put("copiedBytes", copiedBytes);
        return map;
    }
}

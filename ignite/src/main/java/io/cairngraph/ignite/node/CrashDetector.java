package io.cairngraph.ignite.node;

import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Tells a node at once of a peer whose process has ended. It runs inside the node.
 *
 * <p>Ignite waits out its whole suspicion for such a peer, as for one that is only slow, and renews its leases meanwhile.
 * That time cannot be short, since a node that was given up is never taken back. But a member whose port refuses a
 * connection is gone for certain, and is reported here as if it had said goodbye. A peer that is silent is left to Ignite,
 * and leases and votes are still Ignite's to decide.
 *
 * <p>Ignite 3.1 has no public call for this, hence the reflection. Should that fail, the node runs on without it.
 */
final class CrashDetector {
    private static final long LOOK_MILLIS = 50;
    private static final int CONNECT_MILLIS = 200;

    /** Long enough for the others to notice the crash too, or for one of them to win a vote. */
    private static final long TURN_MILLIS = 200;

    private final Object topology;
    private final Object connections;
    private final Object gossip;
    private final Object raft;
    private final Set<Object> reported = new HashSet<>();

    CrashDetector(Object ignite) throws ReflectiveOperationException {
        Object network = call(ignite, "clusterService");
        this.topology = call(network, "topologyService");
        this.connections = call(call(network, "messagingService"), "connectionManager");
        this.gossip = opened(topology.getClass().getDeclaredField("cluster")).get(topology);
        this.raft = call(call(ignite, "raftManager"), "server");
    }

    /** Never returns. */
    void run() throws ReflectiveOperationException, InterruptedException {
        while (true) {
            // Listed before any is probed, so each had been listening by then.
            Collection<?> peers = (Collection<?>) call(gossip, "otherMembers");
            reported.retainAll(peers);
            Set<String> linked = linkedIds();
            for (Object peer : peers) {
                if (!linked.contains((String) call(peer, "id")) && !reported.contains(peer) && refuses(peer)) {
                    report(peer);
                    replaceIfLeader(peer, peers);
                }
            }
            Thread.sleep(LOOK_MILLIS);
        }
    }

    private Set<String> linkedIds() throws ReflectiveOperationException {
        Set<String> linked = new HashSet<>();
        for (Object channel : ((Map<?, ?>) call(connections, "channels")).values()) {
            if ((Boolean) call(channel, "isOpen")) {
                linked.add(call(channel, "launchId").toString());
            }
        }
        return linked;
    }

    private static boolean refuses(Object peer) throws ReflectiveOperationException {
        Object address = call(peer, "address");
        try (Socket socket = new Socket()) {
            socket.connect(
                    new InetSocketAddress((String) call(address, "host"), (Integer) call(address, "port")),
                    CONNECT_MILLIS);
            return false;
        } catch (IOException e) {
            return e instanceof ConnectException;
        }
    }

    private void report(Object peer) throws ReflectiveOperationException {
        reported.add(peer);
        Class<?> event = Class.forName("io.scalecube.cluster.membership.MembershipEvent");
        Object leaving = event.getMethod("createLeaving", peer.getClass(), ByteBuffer.class, long.class)
                .invoke(null, peer, null, System.currentTimeMillis());
        opened(topology.getClass().getDeclaredMethod("onMembershipEvent", event))
                .invoke(topology, leaving);
        NodeMain.log().info("The process of " + nameOf(peer) + " has ended");
    }

    /**
     * Only the founders' leader removes a member, so a crashed one would have its leases renewed until the next election.
     * This lets the timeout for that pass at once. The vote is the usual one, which needs a majority that has lost the leader.
     */
    private void replaceIfLeader(Object crashed, Collection<?> peers)
            throws ReflectiveOperationException, InterruptedException {
        for (Object id : (Set<?>) call(raft, "localNodes")) {
            if (call(id, "groupId").toString().equals("cmg_group")) {
                Object voter = call(
                        raft.getClass()
                                .getMethod("raftGroupService", id.getClass())
                                .invoke(raft, id),
                        "getRaftNode");
                Object leader = voter.getClass().getMethod("getLeaderId").invoke(voter);
                if (leader != null && call(leader, "getConsistentId").equals(nameOf(crashed))) {
                    Field heardAt = opened(voter.getClass().getDeclaredField("lastLeaderTimestamp"));
                    heardAt.setLong(voter, heardAt.getLong(voter) - TimeUnit.MINUTES.toMillis(1));
                    Thread.sleep(TURN_MILLIS * turnAmong(peers));
                    opened(voter.getClass().getDeclaredMethod("handleElectionTimeout"))
                            .invoke(voter);
                }
            }
        }
    }

    /** From 1, by name, so that two candidates do not split the vote. */
    private int turnAmong(Collection<?> peers) throws ReflectiveOperationException {
        String own = nameOf(call(gossip, "member"));
        int turn = 1;
        for (Object peer : peers) {
            turn += !reported.contains(peer) && nameOf(peer).compareTo(own) < 0 ? 1 : 0;
        }
        return turn;
    }

    private static String nameOf(Object member) throws ReflectiveOperationException {
        return (String) call(member, "alias");
    }

    static <T extends AccessibleObject> T opened(T member) {
        member.setAccessible(true);
        return member;
    }

    static Object call(Object target, String name) throws ReflectiveOperationException {
        return target.getClass().getMethod(name).invoke(target);
    }
}

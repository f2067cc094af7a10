# For a stock Gremlin Server 3.8.1: bin/gremlin-server.sh conf/gremlin-server-cairn.yaml
host: localhost
port: 8182
graphManager: io.cairngraph.server.CairnGraphManager
channelizer: io.cairngraph.server.CairnChannelizer
graphs: {graph: conf/cairn-server.properties}
ssl: {enabled: false}

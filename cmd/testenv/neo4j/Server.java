import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.configuration.connectors.BoltConnector;
import org.neo4j.configuration.helpers.SocketAddress;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.dbms.api.DatabaseManagementServiceBuilder;

/** Starts Neo4j in a folder, on a loopback port. Given a password, it only prepares the folder. */
public final class Server {
  public static void main(String[] args) throws InterruptedException {
    boolean large = Boolean.getBoolean("large");
    DatabaseManagementService service = new DatabaseManagementServiceBuilder(Path.of(args[0]))
        .setConfig(BoltConnector.enabled, true)
        .setConfig(BoltConnector.listen_address, new SocketAddress("127.0.0.1", Integer.parseInt(args[1])))
        .setConfig(GraphDatabaseSettings.pagecache_memory, large ? 4L << 30 : 256L << 20)
        .setConfig(GraphDatabaseSettings.preallocate_logical_logs, false)
        // Each test empties the graph, and plans would be made again as its statistics swing.
        .setConfig(GraphDatabaseSettings.cypher_min_replan_interval, large ? Duration.ofSeconds(10) : Duration.ofDays(1))
        .setConfig(GraphDatabaseSettings.udc_enabled, false)
        .setConfig(GraphDatabaseSettings.auth_enabled, true)
        // A test of a wrong password must not lock the others out.
        .setConfig(GraphDatabaseSettings.auth_max_failed_attempts, 0)
        .build();
    if (args.length == 2) {
      Thread.currentThread().join();
    }
    service.database("system").executeTransactionally(
        "ALTER USER neo4j SET PASSWORD $password CHANGE NOT REQUIRED", Map.of("password", args[2]));
    // These load the query planner's classes, so that the JVM's archive holds them.
    for (String query : new String[] {
      "CREATE INDEX warm FOR (n:Warm) ON (n.a, n.b)",
      "CALL db.awaitIndexes()",
      "SHOW INDEXES YIELD name, state RETURN name, state",
      "MERGE (n:Warm {a: 1}) SET n.b = 2 WITH n CALL (n) { UNWIND [{a: 1}] AS row CREATE (n)-[:WARM]->(m:$('Warm')) SET m = row }",
      "MATCH (n:Warm)-[r]->(m) WHERE n.a = 1 AND n.b > 0 AND NOT EXISTS { (m)-->(n) } RETURN properties(n), min(m.a) AS a ORDER BY a LIMIT 1",
      "MATCH (n) DETACH DELETE n",
      "DROP INDEX warm"
    }) {
      service.database("neo4j").executeTransactionally(query, Map.of(), result -> result.resultAsString());
    }
    service.shutdown();
    System.exit(0);
  }
}

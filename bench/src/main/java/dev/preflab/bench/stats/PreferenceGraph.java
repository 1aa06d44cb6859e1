package dev.preflab.bench.stats;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.alg.drawing.FRLayoutAlgorithm2D;
import org.jgrapht.alg.drawing.model.Box2D;
import org.jgrapht.alg.drawing.model.MapLayoutModel2D;
import org.jgrapht.alg.scoring.ClusteringCoefficient;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleGraph;
import org.jgrapht.traverse.BreadthFirstIterator;

/** Appendix G: clips as nodes, and each pair with a preference as one undirected edge. */
public final class PreferenceGraph {
  private static final int LAYOUT_ITERATIONS = 150;

  /** Springs this short let the largest component fit the frame; the small ones drift to it. */
  private static final double SPRING_LENGTH = 0.22;

  private final Graph<Integer, DefaultEdge> graph = new SimpleGraph<>(DefaultEdge.class);

  /** Takes the nodes from 0 to the highest that an edge names. */
  public PreferenceGraph(List<int[]> edges) {
    this(edges.stream().flatMapToInt(IntStream::of).max().orElse(-1) + 1, edges);
  }

  PreferenceGraph(int nodes, List<int[]> edges) {
    IntStream.range(0, nodes).forEach(graph::addVertex);
    edges.stream()
        .filter(edge -> edge[0] != edge[1])
        .forEach(edge -> graph.addEdge(edge[0], edge[1]));
  }

  /** Returns the figures of Table 4. Efficiency is that of the largest component. */
  public Map<String, Double> measures() {
    List<Set<Integer>> components = new ConnectivityInspector<>(graph).connectedSets();
    int nodes = graph.vertexSet().size();
    int edges = graph.edgeSet().size();
    Map<String, Double> measures = new LinkedHashMap<>();
    measures.put("nodes", (double) nodes);
    measures.put("edges", (double) edges);
    measures.put(
        "clustering", new ClusteringCoefficient<>(graph).getAverageClusteringCoefficient());
    // The length of a chain decomposition: one chain for each edge outside a spanning forest.
    measures.put("chains", (double) (edges - nodes + components.size()));
    measures.put(
        "efficiency", efficiency(Collections.max(components, Comparator.comparingInt(Set::size))));
    return measures;
  }

  /** Latora and Marchiori's global efficiency: the mean inverse distance between two nodes. */
  private double efficiency(Set<Integer> component) {
    double sum = 0;
    for (int source : component) {
      var search = new BreadthFirstIterator<>(graph, source);
      search.next();
      while (search.hasNext()) {
        sum += 1.0 / search.getDepth(search.next());
      }
    }
    return sum / Math.max(1, component.size() * (component.size() - 1.0));
  }

  /** Returns each node's x and y, from 0 to 1, by Fruchterman and Reingold's springs. */
  public List<double[]> layout() {
    var model = new MapLayoutModel2D<Integer>(Box2D.of(1, 1));
    new FRLayoutAlgorithm2D<Integer, DefaultEdge>(LAYOUT_ITERATIONS, SPRING_LENGTH, new Random(0))
        .layout(graph, model);
    return graph.vertexSet().stream()
        .map(model::get)
        .map(point -> new double[] {point.getX(), point.getY()})
        .toList();
  }
}

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Scanner;
import java.util.StringTokenizer;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Does what solutions usually do, so that java_archives.sh learns which classes that takes. */
final class Usual {
    private Usual() {
    }

    public static void main(final String[] arguments) throws IOException {
        final Scanner scanner = new Scanner(System.in);
        final List<Integer> numbers = new ArrayList<>(List.of(scanner.nextInt(), (int) scanner.nextDouble()));
        final StringTokenizer words = new StringTokenizer(scanner.next() + scanner.nextLine());
        numbers.sort(Comparator.comparingInt(number -> -number));
        final int[] sorted = numbers.stream().mapToInt(Integer::intValue).toArray();
        Arrays.sort(sorted);
        try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
                PrintWriter out = new PrintWriter(System.out);
                JarOutputStream jar = new JarOutputStream(System.out, new Manifest())) {
            out.println(in.readLine() + " " + sorted[0] + words.nextToken());
            out.printf("%d %.2f %s%n", sorted[1], 1.0, Arrays.asList(new ArrayDeque<>(numbers),
                    new LinkedList<>(numbers), new PriorityQueue<>(numbers), new TreeSet<>(numbers), new TreeMap<>()));
            jar.finish();
        }
    }
}

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** What the student's files declare. They are only parsed, since to resolve their names would double the build. */
final class TraceNames extends TreeScanner<Void, Void> {
    final Set<String> classes = new HashSet<>();
    /** Whether they have a call like `reader.read(buffer)`. */
    boolean readsBlocks;
    private final Set<String> constants = new HashSet<>();
    private final Set<String> variables = new HashSet<>();
    private boolean isInInterface;

    TraceNames(final Iterable<? extends CompilationUnitTree> units) {
        scan(units, null);
    }

    @Override
    public Void visitClass(final ClassTree tree, final Void none) {
        final boolean was = isInInterface;
        isInInterface = tree.getKind() == Tree.Kind.INTERFACE;
        classes.add(tree.getSimpleName().toString());
        super.visitClass(tree, none);
        isInInterface = was;
        return null;
    }

    @Override
    public Void visitVariable(final VariableTree tree, final Void none) {
        final boolean isFinal = isInInterface || tree.getModifiers().getFlags().contains(Modifier.FINAL);
        (isFinal && mayBeConstant(tree.getInitializer()) ? constants : variables).add(tree.getName().toString());
        return super.visitVariable(tree, none);
    }

    @Override
    public Void visitMethodInvocation(final MethodInvocationTree tree, final Void none) {
        readsBlocks |= !tree.getArguments().isEmpty() && tree.getMethodSelect() instanceof MemberSelectTree
                && ((MemberSelectTree) tree.getMethodSelect()).getIdentifier().contentEquals("read");
        return super.visitMethodInvocation(tree, none);
    }

    /** A constant condition decides what javac takes to be reachable, so it must stay as it is. */
    boolean mayBeConstant(final Tree tree) {
        if (tree instanceof ParenthesizedTree) {
            return mayBeConstant(((ParenthesizedTree) tree).getExpression());
        } else if (tree instanceof TypeCastTree) {
            return mayBeConstant(((TypeCastTree) tree).getExpression());
        } else if (tree instanceof UnaryTree) {
            return mayBeConstant(((UnaryTree) tree).getExpression());
        } else if (tree instanceof ConditionalExpressionTree) {
            return mayBeConstant(((ConditionalExpressionTree) tree).getCondition());
        } else if (tree instanceof BinaryTree) {
            return mayBeConstant(((BinaryTree) tree).getLeftOperand())
                    && mayBeConstant(((BinaryTree) tree).getRightOperand());
        } else if (tree instanceof IdentifierTree) {
            return mayNameConstant(((IdentifierTree) tree).getName().toString());
        } else if (tree instanceof MemberSelectTree) {
            final String name = ((MemberSelectTree) tree).getIdentifier().toString();
            return !"length".equals(name) && mayNameConstant(name);
        }
        return tree instanceof LiteralTree && tree.getKind() != Tree.Kind.NULL_LITERAL;
    }

    private boolean mayNameConstant(final String name) {
        return constants.contains(name) || !variables.contains(name);
    }

    /** The variables of the patterns in it, as in `shape instanceof Circle circle`. */
    static List<String> patternNames(final Tree condition) {
        final List<String> names = new ArrayList<>();
        new TreeScanner<Void, Boolean>() {
            @Override
            public Void scan(final Tree tree, final Boolean isInPattern) {
                if (isInPattern && tree instanceof VariableTree) {
                    names.add(((VariableTree) tree).getName().toString());
                }
                return tree == null ? null : super.scan(tree, "BINDING_PATTERN".equals(tree.getKind().name()));
            }
        }.scan(condition, false);
        return names;
    }

    /** Those that are set whenever the condition holds. */
    static List<String> boundWhenTrue(final Tree condition) {
        if (condition instanceof ParenthesizedTree) {
            return boundWhenTrue(((ParenthesizedTree) condition).getExpression());
        }
        final List<String> names = new ArrayList<>();
        if (condition.getKind() == Tree.Kind.CONDITIONAL_AND) {
            names.addAll(boundWhenTrue(((BinaryTree) condition).getLeftOperand()));
            names.addAll(boundWhenTrue(((BinaryTree) condition).getRightOperand()));
        } else if (condition.getKind() == Tree.Kind.INSTANCE_OF) {
            names.addAll(patternNames(condition));
        }
        return names;
    }
}

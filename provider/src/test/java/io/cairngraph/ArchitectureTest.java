package io.cairngraph;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.cairngraph.store.Store;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "io.cairngraph";

    /** From the bottom up. The store names a few keys of its own, so the codec lies below it. */
    private static final List<String> LAYERS =
            List.of("concurrent", "codec", "store", "catalog", "engine", "maintenance", "structure", "process");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .importUrl(CairnGraph.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void everyPackageBelongsToALayer() {
        classes()
                .should()
                .resideInAnyPackage(Stream.concat(Stream.of(ROOT), Stream.of(packages(0, LAYERS.size())))
                        .toArray(String[]::new))
                .check(PRODUCT);
    }

    @Test
    void layersDependOnlyDownward() {
        for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(layer, layer + 1))
                    .should()
                    .dependOnClassesThat(resideInAnyPackage(packages(layer + 1, LAYERS.size())))
                    .check(PRODUCT);
        }
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching(ROOT + ".(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void noPackageOfTheStoreTheEngineOrQueriesHasMoreThanThirtyFiles() {
        Map<String, Long> files = PRODUCT.stream()
                .filter(type -> resideInAnyPackage(ROOT + ".store..", ROOT + ".engine..", ROOT + ".process..")
                                .test(type)
                        && type.isTopLevelClass()
                        && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting()));
        files.values().removeIf(count -> count <= 30);
        assertThat(files).isEmpty();
    }

    @Test
    void ofTheCompilerOnlyTheBinderSeesSteps() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        Stream.of("logical", "rewrite", "cost", "row", "expr", "exec", "access", "pattern", "build")
                                .map(name -> ROOT + ".process." + name + "..")
                                .toArray(String[]::new))
                .should()
                .dependOnClassesThat()
                .areAssignableTo(Step.class)
                .check(PRODUCT);
    }

    @Test
    void aGraphShowsNothingOfItsEngine() {
        assertThat(CairnGraph.class.getMethods())
                .allSatisfy(method -> assertThat(method.toGenericString()).doesNotContain(ROOT + ".engine."));
    }

    @Test
    void ofThePublicPackageLayersUseOnlyExceptionsAndPlainData() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT)
                .should()
                .dependOnClassesThat(describe("are the API's entry points", ArchitectureTest::isEntryPoint))
                .check(PRODUCT);
    }

    @Test
    void onlyTheStoreInAFolderTouchesRocksDb() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + ".store.rocks")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.rocksdb..")
                .check(PRODUCT);
    }

    /** Their rules differ when there are other writers, with other clocks. All else goes through the store's contract. */
    @Test
    void onlyOrdinalsJobsAndTheClockAskWhetherTheStoreIsShared() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.(Ordinals|JobRegistry|ClockMark)")
                .should()
                .callMethod(Store.class, "isShared")
                .check(PRODUCT);
    }

    @Test
    void theEngineAndWhatIsBelowItKnowNoTraversal() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(0, LAYERS.indexOf("structure")))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "..gremlin.process.traversal.step",
                        "..gremlin.process.traversal.step.(map|filter|branch|sideEffect)..",
                        "..gremlin.process.traversal.dsl..",
                        "..gremlin.process.traversal.strategy..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.gremlin\\.process\\.traversal\\.(Traversal|Traverser|Step)(\\$.*)?")
                .check(PRODUCT);
    }

    @Test
    void nothingIsJavaDeserialized() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveFullyQualifiedName("java.io.ObjectInputStream")
                .check(PRODUCT);
    }

    private static boolean isEntryPoint(JavaClass type) {
        JavaClass base = type.getBaseComponentType();
        return base.getPackageName().equals(ROOT)
                && !base.isAssignableTo(Throwable.class)
                && !base.isRecord()
                && !base.isEnum();
    }

    private static String[] packages(int from, int to) {
        return LAYERS.subList(from, to).stream()
                .map(layer -> ROOT + "." + layer + "..")
                .toArray(String[]::new);
    }
}

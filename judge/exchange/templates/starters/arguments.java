class Main {
    public static void main(String[] args) {
        // TODO: replace this loop, which shows the arguments.
        for (String arg : args) {
            System.out.println(arg);
        }
        System.exit(0); // the exit status
    }
}

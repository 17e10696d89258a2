/** Rewrites a solution to an instructor's own assignment. A method that it lacks fails only its own cases. */
class GretelFunctionRewriter extends GretelRewriter {
    @Override
    String missingMethod(GretelSurvey survey) {
        return null;
    }

    @Override
    boolean recordsEveryArgument() {
        return true;
    }
}

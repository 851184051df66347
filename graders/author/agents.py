"""Rule checks for agents that are classes. docs/agents.md is the guide."""

from graders.checks.agents.choices import check_best_action, check_epsilon_greedy
from graders.checks.agents.dyna_q import check_dyna_q
from graders.checks.agents.estimates import check_estimates
from graders.checks.agents.expected_sarsa import check_expected_sarsa
from graders.checks.agents.monte_carlo import check_monte_carlo
from graders.checks.agents.td_step import TD_COSTS, TD_MISTAKES, td_step
from graders.checks.agents.tiles import check_tiles
from graders.checks.agents.trials import Case, Trial, table_trials
from graders.checks.agents.ucb import check_bonus, check_untried
from graders.checks.agents.update_rule import UpdateRule
from graders.sandbox.guest.agent_probes import TestedAgent, TestedCoder
from graders.sandbox.guest.learners.hooks import Step

__all__ = [
    "TD_COSTS",
    "TD_MISTAKES",
    "Case",
    "Step",
    "TestedAgent",
    "TestedCoder",
    "Trial",
    "UpdateRule",
    "check_best_action",
    "check_bonus",
    "check_dyna_q",
    "check_epsilon_greedy",
    "check_estimates",
    "check_expected_sarsa",
    "check_monte_carlo",
    "check_tiles",
    "check_untried",
    "table_trials",
    "td_step",
]

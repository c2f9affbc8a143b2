"""The pairs behind a finding, kept as masked text where the policy opts in."""

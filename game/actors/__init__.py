"""The movers: each is a CGameObject whose rule is one short method."""

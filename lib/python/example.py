from stable_baselines3 import PPO

import fallow

band = "data/scenarios/single-user.json"


def trained(seed: int, user: int) -> fallow.Policy:
    model = PPO("MlpPolicy", fallow.make(band), gamma=0, seed=seed).learn(40_960)  # No action changes the channels.
    return lambda seen: model.predict(seen, deterministic=True)[0]


rows = fallow.evaluate(band, policy_for=trained, name="ppo", slots=40_960, baselines=["aloha", "best-fixed"])
print((rows.reward / rows.optimum).groupby(rows.method).agg(["mean", "sem"]))

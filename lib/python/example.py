from stable_baselines3 import PPO

import fallow

band = "data/scenarios/single-user.json"
# gamma=0, since no action changes what the channels do next.
model = PPO("MlpPolicy", fallow.make(band), gamma=0, seed=0).learn(40_000)

rows = fallow.evaluate(band, lambda seen: model.predict(seen, deterministic=True)[0], name="ppo")
print((rows.reward / rows.optimum).groupby(rows.method).agg(["mean", "sem"]))

from setuptools import find_packages, setup

setup(packages=[*find_packages(include=["dbpartition", "dbpartition.*"]), "dbpartition.zoo_configs"])

"""The image, the compose file and the Kubernetes manifests, as far as they go with no engine."""

import os
import re
import sys
from pathlib import Path

import kubernetes_validate
import pytest
import yaml

from tests.deploy.stack import DEPLOY, ROOT, check, load
from whoasks.policy.load import load_policy

SERVICES = load(ROOT / "docker-compose.yml")["services"]
KUBERNETES = DEPLOY / "kubernetes"
RESOURCES = {
    (resource["kind"], resource["metadata"]["name"]): resource
    for name in load(KUBERNETES / "kustomization.yaml")["resources"]
    for resource in yaml.safe_load_all((KUBERNETES / name).read_text())
}
RESOURCES["Service", "whoasks-ingest"] = load(KUBERNETES / "ingest/service.yaml")
POD = RESOURCES["Deployment", "whoasks"]["spec"]["template"]


def test_hadolint_finds_nothing():
    assert check(Path(sys.executable).with_name("hadolint"), ROOT / "Dockerfile") == ""


def test_compose_publishes_on_loopback_only():
    ports = [port for service in SERVICES.values() for port in service.get("ports", [])]
    assert ports and all(port.startswith("127.0.0.1:") for port in ports)


def test_the_demo_cannot_reach_the_real_store_or_keys():
    assert "ports" not in SERVICES["redis"]
    assert not set(SERVICES["demo"].get("networks", ["default"])) & {*SERVICES["redis"]["networks"]}
    assert list(SERVICES["demo"]["environment"]) == ["WHOASKS_ADMIN_TOKEN"]


@pytest.mark.parametrize("engine", ["prometheus", "grafana"])
def test_every_mounted_path_exists(engine):
    for service in SERVICES.values():
        for volume in service["volumes"]:
            source = volume["source"] if isinstance(volume, dict) else volume.split(":")[0]
            source = re.sub(r"\$\{WHOASKS_ALERTS_BY.*?}", engine, source)
            source = re.sub(r"\$\{\w+:-(.*?)}", r"\1", source)
            assert not source.startswith(".") or (ROOT / source).exists(), source


def test_the_example_lists_every_setting_with_its_default():
    used = re.findall(r"\$\{(\w+):-(.*?)}", (ROOT / "docker-compose.yml").read_text())
    listed = re.findall(r"^(\w+)=(.*)$", (ROOT / ".env.example").read_text(), re.M)
    assert set(used) == set(listed)


def test_the_admin_token_is_random_kept_and_can_be_overridden(tmp_path):
    def token(name, given=""):
        check("sh", DEPLOY / "compose/make-secrets", tmp_path / name)
        command = ["sh", DEPLOY / "compose/with-token", tmp_path / name]
        variables = os.environ | {"WHOASKS_ADMIN_TOKEN": given}
        return check(*command, "printenv", "WHOASKS_ADMIN_TOKEN", env=variables).strip()

    assert re.fullmatch("[0-9a-f]{48}", token("one"))
    assert token("one") == token("one") != token("two")
    assert token("one", given="mine") == "mine"


@pytest.mark.parametrize("version", ["1.28", "1.37"])
def test_manifests_fit_the_kubernetes_schemas(version):
    for resource in RESOURCES.values():
        assert kubernetes_validate.validate(resource, version, strict=True) == version


def test_every_selector_finds_a_pod():
    templates = [
        r["spec"]["template"] for r in RESOURCES.values() if "template" in r.get("spec", ())
    ]
    monitor = load(KUBERNETES / "monitoring/pod-monitor.yaml")
    for resource in [*RESOURCES.values(), monitor]:
        if selector := resource.get("spec", {}).get("selector"):
            assert selector.get("matchLabels", selector) in [
                template["metadata"]["labels"] for template in templates
            ]


def test_a_pod_has_time_to_drain_and_sees_policy_changes():
    [container] = POD["spec"]["containers"]
    variables = {variable["name"]: variable["value"] for variable in container["env"]}
    pause = int(container["lifecycle"]["preStop"]["exec"]["command"][1])
    drain = int(variables["WHOASKS_DRAIN_TIMEOUT"])
    assert POD["spec"]["terminationGracePeriodSeconds"] > pause + drain
    assert POD["spec"]["enableServiceLinks"] is False
    [mount] = [mount for mount in container["volumeMounts"] if mount["name"] == "policy"]
    [name] = RESOURCES["ConfigMap", "whoasks-policy"]["data"]
    assert "subPath" not in mount
    assert variables["WHOASKS_POLICY"] == f"{mount['mountPath']}/{name}"


def test_the_ingest_component_opens_the_port_that_its_service_uses():
    patch = load(KUBERNETES / "ingest/proxy.yaml")
    assert kubernetes_validate.validate(patch, "1.28", strict=True)
    [added] = patch["spec"]["template"]["spec"]["containers"]
    [port], [served] = added["ports"], RESOURCES["Service", "whoasks-ingest"]["spec"]["ports"]
    assert added["name"] == POD["spec"]["containers"][0]["name"]
    assert added["env"] == [{"name": "WHOASKS_INGEST_PORT", "value": str(port["containerPort"])}]
    assert served["targetPort"] == port["name"]


def test_the_policy_in_the_config_map_is_valid(tmp_path):
    [text] = RESOURCES["ConfigMap", "whoasks-policy"]["data"].values()
    (tmp_path / "policy.yaml").write_text(text)
    assert load_policy(tmp_path / "policy.yaml", live=True).packs

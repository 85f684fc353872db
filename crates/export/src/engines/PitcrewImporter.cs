// Gives a robot that Pitcrew exported its rigid bodies, hinges and convex colliders.
//
// Put this file and PitcrewRobot.cs in Assets, and robot.unity.glb and robot.unity.json side by side there. The GLB
// needs the glTFast package. Select it, and choose Assets > Pitcrew > Make prefab.
#if UNITY_EDITOR
using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

public static class PitcrewImporter
{
    [Serializable]
    class Robot
    {
        public Body[] bodies;
    }

    [Serializable]
    class Body
    {
        public string name;
        public int parent;
        public float mass;
        public Vector3 centre, inertia, anchor, axis;
        public Quaternion inertiaRotation;
        public float[] range;
    }

    [MenuItem("Assets/Pitcrew/Make prefab", true)]
    static bool IsExport() => AssetDatabase.GetAssetPath(Selection.activeObject).EndsWith(".unity.glb");

    [MenuItem("Assets/Pitcrew/Make prefab")]
    static void MakePrefab()
    {
        var path = AssetDatabase.GetAssetPath(Selection.activeObject);
        var robot = JsonUtility.FromJson<Robot>(File.ReadAllText(Path.ChangeExtension(path, "json")));
        var root = UnityEngine.Object.Instantiate(AssetDatabase.LoadAssetAtPath<GameObject>(path));

        // A file with one body has it as its root.
        var rigidbodies = robot.bodies.Select(body => AddBody(root.transform.Find(body.name) ?? root.transform, body)).ToArray();
        for (var i = 1; i < rigidbodies.Length; i++)
            AddHinge(rigidbodies[i].transform, robot.bodies[i], rigidbodies[robot.bodies[i].parent]);
        root.AddComponent<PitcrewRobot>();
        PrefabUtility.SaveAsPrefabAsset(root, Path.ChangeExtension(path, "prefab"));
        UnityEngine.Object.DestroyImmediate(root);
    }

    static Rigidbody AddBody(Transform node, Body body)
    {
        foreach (var hull in node.GetComponentsInChildren<MeshFilter>().Where(mesh => mesh.name.StartsWith("HITBOX_")))
        {
            var collider = hull.gameObject.AddComponent<MeshCollider>();
            collider.sharedMesh = hull.sharedMesh;
            collider.convex = true;
            UnityEngine.Object.DestroyImmediate(hull.GetComponent<MeshRenderer>());
        }
        var rigidbody = node.gameObject.AddComponent<Rigidbody>();
        rigidbody.mass = body.mass;
        rigidbody.centerOfMass = body.centre;
        rigidbody.inertiaTensor = body.inertia;
        rigidbody.inertiaTensorRotation = body.inertiaRotation;
        return rigidbody;
    }

    static void AddHinge(Transform node, Body body, Rigidbody parent)
    {
        var hinge = node.gameObject.AddComponent<HingeJoint>();
        hinge.connectedBody = parent;
        hinge.anchor = body.anchor;
        hinge.axis = body.axis;
        hinge.useLimits = body.range != null && body.range.Length == 2;
        if (hinge.useLimits) hinge.limits = new JointLimits { min = body.range[0], max = body.range[1] };
    }
}
#endif
